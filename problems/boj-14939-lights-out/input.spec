repeat 10 { string(10, "#O") }
