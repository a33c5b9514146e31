@"%~dp0tasks.cmd" run %*
