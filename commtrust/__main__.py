"""`python -m commtrust`, for when the `commtrust` script is not on the PATH."""

from commtrust.cli import main

if __name__ == "__main__":
    main()
