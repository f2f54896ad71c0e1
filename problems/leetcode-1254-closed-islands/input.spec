let rows = int(1, 100), cols = int(1, 100)
array(rows, array(cols, int(0, 1)))
