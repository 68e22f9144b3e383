from valve.motor import close

close()
