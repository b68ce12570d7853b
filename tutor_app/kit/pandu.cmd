@echo off
rem Starts whichever version of Pandu is current.
setlocal DisableDelayedExpansion
set /p current=<"%~dp0current.txt"
"%~dp0%current%\python.exe" -m tutor_app.kit.start %*
if "%errorlevel%"=="4551" goto blocked
if "%errorlevel%"=="-1058471934" goto blocked
if exist "%~dp0current.txt" exit /b %errorlevel%
rem Pandu has been uninstalled. Windows could not delete its program while that was running.
start "" /b cmd /c rmdir /s /q "%~dp0." & exit /b 0

:blocked
>&2 echo Smart App Control di Windows memblokir Pandu. Mintalah pengelola laptop mematikannya di Keamanan Windows, Kontrol aplikasi dan browser. Pada sebagian laptop ia tidak dapat dinyalakan lagi.
pause >&2
exit /b 2
