#!/usr/bin/env python3
from teamgen.__main__ import main

if __name__ == "__main__":
    main()
