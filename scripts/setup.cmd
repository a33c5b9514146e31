@"%~dp0tasks.cmd" setup %*
