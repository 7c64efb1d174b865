package lsp

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/discover"
	"heat-ls/internal/files"
)

func init() {
	advertise("workspace.workspaceFolders", map[string]any{"supported": true, "changeNotifications": true})
	listen("workspace/didChangeWorkspaceFolders", func(s *server, params *protocol.DidChangeWorkspaceFoldersParams) {
		s.setFolders(params.Event.Added, params.Event.Removed)
		s.load()
	})
}

// folders are what the workspace is read from.
type folders struct {
	mu sync.Mutex
	// given are the client's. While it has none, those of the open files are adopted.
	given, adopted []string
	loads          int
	endLoad        context.CancelFunc
}

func (s *server) setFolders(added, removed []protocol.WorkspaceFolder) {
	f := &s.folders
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, folder := range removed {
		f.given = slices.DeleteFunc(f.given, func(path string) bool { return path == pathOf(folder.URI) })
	}
	for _, folder := range added {
		if path := pathOf(folder.URI); filepath.IsAbs(path) && !slices.Contains(f.given, path) {
			f.given = append(f.given, path)
		}
	}
	f.adopted = nil
	s.workspace.SetFolders(f.given)
}

func (s *server) givenFolders() []string {
	s.folders.mu.Lock()
	defer s.folders.mu.Unlock()
	return slices.Clone(s.folders.given)
}

// adoptFolderOf lets a file that was opened by itself find its callers and environments.
func (s *server) adoptFolderOf(path string) {
	f := &s.folders
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.given) > 0 || !filepath.IsAbs(path) {
		return
	}
	s.background("finding the project of "+path, func() {
		if s.workspace.Snapshot().Kind(path) != files.Foreign && s.adopt(projectOf(filepath.Dir(path))) {
			s.load()
		}
	})
}

// projectOf returns "" for a folder that holds far more than a project.
func projectOf(folder string) string {
	if project := discover.ProjectOf(folder); project != "" {
		return project
	}
	if home, _ := os.UserHomeDir(); folder == home || folder == filepath.Clean(os.TempDir()) || folder == filepath.Dir(folder) {
		return ""
	}
	return folder
}

func (s *server) adopt(folder string) bool {
	f := &s.folders
	f.mu.Lock()
	defer f.mu.Unlock()
	if folder == "" || len(f.given) > 0 || slices.Contains(f.adopted, folder) {
		return false
	}
	f.adopted = append(f.adopted, folder)
	s.workspace.SetFolders(f.adopted)
	return true
}

// load reads the folders in the background, in place of any earlier reading.
func (s *server) load() {
	f := &s.folders
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.endLoad != nil {
		f.endLoad()
	}
	ctx, cancel := context.WithCancel(s.ctx)
	f.endLoad = cancel
	f.loads++
	token := fmt.Sprintf("%s/load/%d", serverName, f.loads)
	s.background("reading the workspace", func() {
		report, end := s.startProgress(token, "Reading Heat templates")
		defer end()
		_, err := s.workspace.Load(ctx, func(share float64) {
			s.giveWay(ctx)
			report(share)
		})
		if err == nil {
			s.diagnose()
			s.checkSettings()
			s.background("watching", s.watchOutside)
		}
	})
}
