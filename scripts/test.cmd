@"%~dp0tasks.cmd" test %*
