longest = 0
