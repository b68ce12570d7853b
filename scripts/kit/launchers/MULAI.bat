@echo off
rem Pandu untuk siswa.
rem Installs or upgrades Pandu if this drive's is newer, then starts it with the same arguments.
rem There are no bracketed blocks, which a bracket in a folder's name would end early.
setlocal DisableDelayedExpansion
set "drive=%~dp0."
set "kit=%~dp0PANDU_KIT\windows"
set "apps=%LOCALAPPDATA%\Programs\Pandu"

if not exist "%apps%\current.txt" goto install
set /p current=<"%apps%\current.txt"
if not exist "%apps%\%current%\python.exe" goto install
"%apps%\%current%\python.exe" -m tutor_app.kit.start --as-new-as "%drive%" <nul >nul 2>nul
if "%errorlevel%"=="0" goto start

:install
call :say "Memasang Pandu. Tunggu beberapa menit, dan jangan cabut flashdisk." "Installing Pandu. Wait a few minutes, and leave the drive in."
:name
set "new=%apps%\app-%random%-%random%"
if exist "%new%" goto name
mkdir "%new%"
if not exist "%kit%\unpacker\python.exe" goto damaged
"%kit%\unpacker\python.exe" -m zipfile -e "%kit%\app.zip" "%new%" <nul 2>nul
call :is_blocked %errorlevel%
if defined blocked goto blocked
if not "%status%"=="0" goto damaged
if not exist "%SystemRoot%\System32\bcryptprimitives.dll" call "%new%\wine\prepare.bat"
"%new%\python.exe" -m tutor_app.kit.installing <nul
call :is_blocked %errorlevel%
if "%status%"=="0" goto start
if not defined blocked goto failed

:blocked
call :say "Smart App Control di Windows memblokir Pandu. Mintalah pengelola laptop mematikannya di Keamanan Windows, Kontrol aplikasi dan browser. Pada sebagian laptop ia tidak dapat dinyalakan lagi." "Windows' Smart App Control blocks Pandu. Ask whoever looks after the laptop to turn it off in Windows Security, App and browser control. On some laptops it cannot be turned on again."
goto failed

:damaged
call :say "Kit gagal dibuka. Perlu Windows 10 64-bit dan 400 MB kosong. Jika sudah, mintalah guru menulis ulang flashdisk." "The kit could not be unpacked. It needs 64-bit Windows 10 and 400 MB free. Failing that, have the teacher write the drive again."

:failed
set "current="
if exist "%apps%\current.txt" set /p current=<"%apps%\current.txt"
if not "%apps%\%current%"=="%new%" rmdir /s /q "%new%"
if "%~1"=="" pause >&2
if "%~1"=="guru" pause >&2
rem After a failed upgrade, the Pandu that was there still opens.
if not exist "%apps%\current.txt" exit /b 2

:start
rem A drive cannot be ejected while it is cmd's current folder. Other commands may name files in it.
if "%~1"=="" cd /d "%USERPROFILE%"
if "%~1 %~2"=="guru " cd /d "%USERPROFILE%"
rem Without "call" this script ends here, so the drive may be pulled out.
"%apps%\pandu.cmd" --started-from "%drive%" %*

:is_blocked
rem Windows gives 4551 for a blocked program, and 0xC0E90002 for one whose library is blocked.
set "status=%1"
set "blocked="
if "%1"=="4551" set "blocked=yes"
if "%1"=="-1058471934" set "blocked=yes"
exit /b 0

:say
if /i "%PANDU_LANG:~0,2%"=="en" shift
>&2 echo %~1
exit /b 0
