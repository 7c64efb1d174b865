package lsp

import (
	"cmp"
	"fmt"
	"strings"
	"sync"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/workspace"
)

func init() { listen("workspace/didChangeConfiguration", (*server).didChangeConfiguration) }

// editorSettings are the section "heat-ls" of the editor's settings.
type editorSettings struct {
	// initial and notifyAnalyzed come from initializationOptions, and never change.
	initial        map[string]any
	notifyAnalyzed bool

	mu sync.Mutex
	// asked numbers the changes, so that a late answer does not undo a newer one.
	asked int
	// planFrom is the revision that an update is planned from.
	planFrom string
	// malformed describes the settings that have the wrong type.
	malformed []string
	// complaint is the last one made, which is not repeated.
	complaint string
}

// sectionOf takes settings with or without the section's name around them.
func sectionOf(settings any) map[string]any {
	object, _ := settings.(map[string]any)
	if section, wrapped := object[serverName].(map[string]any); wrapped {
		return section
	}
	return object
}

func (s *server) startSettings(options any) {
	s.settings.initial = sectionOf(options)
	s.settings.notifyAnalyzed = s.settings.initial["notifyAnalyzed"] == true
	s.applySettings(s.settings.nextChange(), nil)
}

func (s *server) didChangeConfiguration(params *protocol.DidChangeConfigurationParams) {
	section := sectionOf(params.Settings)
	if section["release"] != nil || section["variant"] != nil || section["planFrom"] != nil || !s.client.supports("workspace.configuration") {
		s.changeSettings(s.settings.nextChange(), section)
	} else {
		s.pullSettings()
	}
}

func (s *server) pullSettings() {
	if !s.client.supports("workspace.configuration") {
		return
	}
	change := s.settings.nextChange()
	s.background("settings", func() {
		var sections []any
		params := protocol.ConfigurationParams{Items: []protocol.ConfigurationItem{{Section: new(serverName)}}}
		if s.call("workspace/configuration", params, &sections) && len(sections) > 0 {
			s.changeSettings(change, sectionOf(sections[0]))
		}
	})
}

func (e *editorSettings) revision() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.planFrom
}

func (e *editorSettings) nextChange() int {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.asked++
	return e.asked
}

func (s *server) changeSettings(change int, section map[string]any) {
	if s.applySettings(change, section) {
		s.diagnose()
	}
	s.background("settings", s.checkSettings)
}

// applySettings lays a section over the initial settings, and reports whether that changed anything.
func (s *server) applySettings(change int, section map[string]any) bool {
	e := &s.settings
	e.mu.Lock()
	defer e.mu.Unlock()
	if change != e.asked {
		return false
	}
	e.malformed = nil
	read := func(name string) string {
		value := section[name]
		if value == nil {
			value = e.initial[name]
		}
		text, ok := value.(string)
		if !ok && value != nil {
			e.malformed = append(e.malformed, fmt.Sprintf("the setting %s.%s must be a string in quotes, not %v", serverName, name, value))
		}
		return strings.TrimSpace(text)
	}
	next := workspace.Options{Release: read("release"), Variant: read("variant")}
	before := e.planFrom
	e.planFrom = cmp.Or(read("planFrom"), "HEAD")
	if sameOptions(next, s.workspace.Snapshot().Options()) {
		return e.planFrom != before
	}
	s.workspace.SetOptions(next)
	return true
}

func sameOptions(a, b workspace.Options) bool {
	return a.Release == b.Release && a.Variant == b.Variant
}

// checkSettings tells the user, once, about settings that are being ignored.
func (s *server) checkSettings() {
	e := &s.settings
	snapshot := s.workspace.Snapshot()
	err := snapshot.CheckOptions()
	e.mu.Lock()
	defer e.mu.Unlock()
	if !sameOptions(snapshot.Options(), s.workspace.Snapshot().Options()) {
		return // the newer settings get their own check
	}
	complaint := strings.Join(e.malformed, "; ")
	if complaint == "" && err != nil {
		complaint = "a setting of the editor is ignored: " + err.Error()
	}
	if complaint != e.complaint && complaint != "" {
		s.warn(complaint)
	}
	e.complaint = complaint
}
