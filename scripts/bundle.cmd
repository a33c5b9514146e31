@"%~dp0tasks.cmd" bundle %*
