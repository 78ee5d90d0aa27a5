; Makes dist/Hexdesk-setup.exe from the Windows folder dist/hexdesk. It installs for one user, and needs no administrator.
; Build it with Debian's or Ubuntu's NSIS, which can make 64-bit installers: makensis packaging/windows/installer.nsi
Target amd64-unicode
!include MUI2.nsh

!define PROGRAM "$INSTDIR\hexdesk-window.exe"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Hexdesk"

Name Hexdesk
OutFile "../../dist/Hexdesk-setup.exe"
InstallDir "$LOCALAPPDATA\Programs\Hexdesk"
RequestExecutionLevel user
ManifestDPIAware true

!define MUI_ICON "../../dist/hexdesk/_internal/hexdesk.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_WELCOMEPAGE_TEXT "This puts Hexdesk in your Start menu. Your campaigns, backups and settings stay as they are."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Only what the installer wrote, so that a campaign saved beside the program is safe.
!macro RemoveProgram
    retry:
    ClearErrors
    Delete "${PROGRAM}"
    Delete "$INSTDIR\hexdesk.exe"
    IfErrors 0 closed
    MessageBox MB_RETRYCANCEL "Hexdesk is open. Close it, and try again." /SD IDCANCEL IDRETRY retry
    Abort
    closed:
    RMDir /r "$INSTDIR\_internal"
!macroend

Section
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    File /r "../../dist/hexdesk/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    SetOutPath "$DOCUMENTS"  ; the shortcut's working folder
    CreateShortcut "$SMPROGRAMS\Hexdesk.lnk" "${PROGRAM}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName Hexdesk
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Hexdesk.lnk"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
