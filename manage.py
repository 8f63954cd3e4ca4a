#!/usr/bin/env python
"""The `shotlock` command, under the name that Django's users know."""

from pipeline.cli import main

if __name__ == "__main__":
    main()
