@echo off
rem Serve the local network too, so that phones can reach the score cards.
call "%~dp0run.cmd" --lan %*
