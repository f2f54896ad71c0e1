words = $stdin.read.split
n = Integer(words[0])
puts n
