@echo off
rem The dowser command: the app's own program, run as Node.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\Dowser.exe" "%~dp0..\resources\app.asar\out\main\cli.js" %*
