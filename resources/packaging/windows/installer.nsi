; Installs Satin for one user, which needs no administrator. scripts/package gives VERSION, FOLDER and OUTPUT, and REMOVAL: a file
; with a line to delete each installed file and folder. Nothing else is ever deleted, so settings, presets and edits stay.
Unicode true
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Satin"
!define CLASSES "Software\Classes"

Name Satin
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Satin"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!include MUI2.nsh
!include FileFunc.nsh
!include LogicLib.nsh
!include WordFunc.nsh
!define MUI_ICON satin.ico
!define MUI_UNICON satin.ico
!define MUI_FINISHPAGE_RUN "$INSTDIR\satin.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString IsRunning ${LANG_ENGLISH} "Satin is running. Close it, and try again."
LangString IsRunning ${LANG_SIMPCHINESE} "Satin 正在运行。请先关闭它，然后重试。"

; A running program cannot be opened for writing. Going on would leave half of it behind.
!macro WaitUntilClosed PROGRAM
    ${DoWhile} ${FileExists} "$INSTDIR\${PROGRAM}"
        ClearErrors
        FileOpen $0 "$INSTDIR\${PROGRAM}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(IsRunning)" /SD IDCANCEL IDRETRY +2
        Abort
    ${Loop}
!macroend

; Runs a command for each extension, which is in $0. Satin joins Open With for these, and becomes the default for none.
!macro ForEachExtension COMMAND
    ${For} $1 1 100
        ClearErrors
        ${WordFind} "jpg jpeg png tif tiff webp avif jxl heic heif hif bmp gif fits fit dng arw cr2 cr3 nef nrw orf pef raf rw2 srw 3fr iiq" " " "E+$1" $0
        ${IfThen} ${Errors} ${|} ${Break} ${|}
        ${COMMAND}
    ${Next}
!macroend

Section
    !insertmacro WaitUntilClosed satin.exe
    !insertmacro WaitUntilClosed satin-cli.exe
    ; An earlier release takes its own files away.
    ${If} ${FileExists} "$INSTDIR\uninstall-satin.exe"
        ExecWait '"$INSTDIR\uninstall-satin.exe" /S _?=$INSTDIR'
    ${EndIf}
    SetOutPath "$INSTDIR"
    File /r "${FOLDER}/*"
    WriteUninstaller "$INSTDIR\uninstall-satin.exe"
    CreateShortcut "$SMPROGRAMS\Satin.lnk" "$INSTDIR\satin.exe"

    WriteRegStr HKCU "${CLASSES}\Satin.Picture\DefaultIcon" "" "$INSTDIR\satin.exe,0"
    WriteRegStr HKCU "${CLASSES}\Satin.Picture\shell\open\command" "" '"$INSTDIR\satin.exe" -- "%1"'
    !insertmacro ForEachExtension 'WriteRegStr HKCU "${CLASSES}\.$0\OpenWithProgids" Satin.Picture ""'
    ${RefreshShellIcons}

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Satin
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\satin.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall-satin.exe"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro WaitUntilClosed satin.exe
    !insertmacro WaitUntilClosed satin-cli.exe
    !include "${REMOVAL}"
    Delete "$INSTDIR\uninstall-satin.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Satin.lnk"
    !insertmacro ForEachExtension 'DeleteRegValue HKCU "${CLASSES}\.$0\OpenWithProgids" Satin.Picture'
    DeleteRegKey HKCU "${CLASSES}\Satin.Picture"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
