# For each coding exercise, by its function's name: arguments, the right answer, and a hint for a wrong one.
# The cases run in order, each adding one idea, so that the first failure names the likely mistake.
