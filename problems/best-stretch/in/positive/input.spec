n = int(1, 1000)
ints(n, 1, 10^4)
