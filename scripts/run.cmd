@echo off
rem Install teamgen if need be, and serve it. Arguments go to `teamgen serve`.
setlocal
set "root=%~dp0.."
set "python=python"
where py >nul 2>nul && set "python=py -3"
%python% --version >nul 2>nul || (
  echo teamgen needs Python. Install version 3.14 from python.org, then try again.
  goto failed
)
set "extra="
if defined DATABASE_URL set "extra=postgres"
%python% "%root%\scripts\environment.py" %extra% || goto failed
"%root%\.venv\Scripts\python.exe" -m teamgen serve %* || goto failed
exit /b 0

:failed
rem A double click would close the window before the message could be read.
pause
exit /b 1
