@echo off
rem Double-click this file to start Lifeboard. It finds a Python for launch.py, and after a failure keeps the window open.
setlocal DisableDelayedExpansion
title Lifeboard
set "launch=%~dp0server\launcher\launch.py"
if not exist "%launch%" goto not_extracted

rem Each Python is tried before it is used, because Windows has a python.exe that only points to its Store.
rem Python's install manager must not start a download while its output is hidden.
set PYTHON_MANAGER_AUTOMATIC_INSTALL=false
set python=
for %%v in (13 12 14 15 11) do call :consider "py.exe -3.%%v"
call :consider python.exe
call :consider python3.exe
if defined python goto found
echo Lifeboard needs a recent 64-bit Python, and found none that it can use.
echo Python is free, at https://www.python.org/downloads/ and version 3.13 suits every computer.
echo Install it, and then start Lifeboard again.
pause
exit /b 1

:consider
if defined python exit /b
%~1 -I "%launch%" --check-python >nul 2>nul
if %errorlevel%==0 set "python=%~1"
exit /b

:found
%python% -I "%launch%" %*
set status=%errorlevel%
if not %status%==0 pause
exit /b %status%

:not_extracted
echo The rest of Lifeboard is not beside this file. Right-click the zip, choose Extract All,
echo and start Lifeboard from the new folder.
pause
exit /b 1
