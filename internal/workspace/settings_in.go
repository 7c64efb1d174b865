package workspace

import "heat-ls/internal/workspace/settings"

// SettingsIn returns the settings that hold in a folder. Their Path is "" if there are none.
func (s *Snapshot) SettingsIn(folder string) *settings.File { return s.settingsIn(folder) }
