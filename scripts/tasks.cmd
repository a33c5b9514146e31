@echo off
rem Runs tasks.py. The launcher py comes before python, which may be only a link to the Store.
setlocal
if not defined PYTHON (
    py -c "" >nul 2>nul
    if errorlevel 1 (set PYTHON=python) else (set PYTHON=py)
)
"%PYTHON%" "%~dp0tasks.py" %*
exit /b %errorlevel%
