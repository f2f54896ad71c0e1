import sys


def main() -> None:
    words = iter(sys.stdin.read().split())
    n = int(next(words))
    print(n)


main()
