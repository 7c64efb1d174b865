package lsp

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/files"
	"heat-ls/internal/settings"
)

const (
	// quietTime is the pause that ends a burst of changes on disk, and maxBurst
	// the longest that a burst can put off its analysis. Edits never wait.
	quietTime = 100 * time.Millisecond
	maxBurst  = 2 * time.Second
	// recheckInterval is how often typing and requests may cause a look at the disk.
	recheckInterval = 2 * time.Second
)

func init() { listen("workspace/didChangeWatchedFiles", (*server).didChangeWatchedFiles) }

// diskWatch keeps up with the disk. It has no timer that runs while the user is idle.
type diskWatch struct {
	mu sync.Mutex
	// watched says that the client reports changes.
	watched bool
	// lastChange is zero except during a burst.
	lastChange  time.Time
	lastRecheck time.Time
	// waiting says that a look has yet to start, and everywhere that it also covers what the client watches.
	waiting, everywhere bool

	// looking is held by the look that runs.
	looking sync.Mutex

	// registering keeps the changes to outside in order.
	registering sync.Mutex
	// outside are the folders that the client watches beyond its own.
	outside []string
}

// watchFiles asks for changes to all files, since get_file can name any.
func (s *server) watchFiles() {
	options := protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: []protocol.FileSystemWatcher{{GlobPattern: "**/*"}}}
	watched := s.register("workspace.didChangeWatchedFiles", "workspace/didChangeWatchedFiles", options)
	s.disk.mu.Lock()
	defer s.disk.mu.Unlock()
	s.disk.watched = watched
}

// watchOutside asks for changes in the folders that count but are not the client's own:
// the project of a file that was opened by itself, and those that the settings map.
func (s *server) watchOutside() {
	const capability, method, id = "workspace.didChangeWatchedFiles.", "workspace/didChangeWatchedFiles", "outside"
	if !s.client.supports(capability+"dynamicRegistration") || !s.client.supports(capability+"relativePatternSupport") {
		return
	}
	s.disk.registering.Lock()
	defer s.disk.registering.Unlock()
	snapshot, given := s.workspace.Snapshot(), files.NewPathSet(s.givenFolders()...)
	outside := slices.DeleteFunc(slices.Concat(snapshot.Folders, snapshot.Discovery().MappedFolders()), given.Holds)
	if slices.Equal(outside, s.disk.outside) {
		return
	}
	if len(s.disk.outside) > 0 {
		s.call("client/unregisterCapability", protocol.UnregistrationParams{Unregisterations: []protocol.Unregistration{{ID: id, Method: method}}}, nil)
	}
	if s.disk.outside = outside; len(outside) > 0 {
		var watchers []any // glsp lacks the relative patterns of LSP 3.17
		for _, folder := range outside {
			watchers = append(watchers, map[string]any{"globPattern": map[string]any{"baseUri": uriOf(folder), "pattern": "**/*"}})
		}
		registration := protocol.Registration{ID: id, Method: method, RegisterOptions: map[string]any{"watchers": watchers}}
		s.call("client/registerCapability", protocol.RegistrationParams{Registrations: []protocol.Registration{registration}}, nil)
	}
}

// didChangeWatchedFiles takes an empty list as a request to look for changes.
func (s *server) didChangeWatchedFiles(params *protocol.DidChangeWatchedFilesParams) {
	if len(params.Changes) == 0 {
		s.recheck()
	}
	s.noticeCommits(params.Changes)
	var paths []string
	for _, change := range params.Changes {
		if path := pathOf(change.URI); filepath.IsAbs(path) && !strings.Contains(change.URI+"/", "/.git/") {
			paths = append(paths, path)
		}
	}
	if len(paths) == 0 {
		return
	}
	s.workspace.FilesChanged(paths...)
	if slices.ContainsFunc(paths, func(path string) bool { return filepath.Base(path) == settings.FileName }) {
		s.background("watching", s.watchOutside)
	}

	s.disk.mu.Lock()
	defer s.disk.mu.Unlock()
	if s.disk.lastChange.IsZero() {
		s.background("changes on disk", func() {
			for start := time.Now(); !s.disk.endBurst(start); {
				time.Sleep(quietTime / 4)
			}
			s.diagnose()
		})
	}
	s.disk.lastChange = time.Now()
}

func (d *diskWatch) endBurst(start time.Time) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if time.Since(d.lastChange) < quietTime && time.Since(start) < maxBurst {
		return false
	}
	d.lastChange = time.Time{}
	return true
}

// noticeActivity looks at the disk now and then, wherever the client may report no changes.
func (s *server) noticeActivity() {
	s.disk.mu.Lock()
	due, watched := time.Since(s.disk.lastRecheck) >= recheckInterval, s.disk.watched
	s.disk.mu.Unlock()
	if due {
		s.startRecheck(!watched)
	}
}

// recheck looks for changes on disk in the background.
func (s *server) recheck() { s.startRecheck(true) }

func (s *server) startRecheck(everywhere bool) {
	s.disk.mu.Lock()
	defer s.disk.mu.Unlock()
	s.disk.everywhere = s.disk.everywhere || everywhere
	s.disk.lastRecheck = time.Now()
	if !s.disk.waiting {
		s.disk.waiting = true
		s.background("looking for changes on disk", s.lookAtDisk)
	}
}

func (s *server) lookAtDisk() {
	s.disk.looking.Lock()
	defer s.disk.looking.Unlock()
	s.disk.mu.Lock()
	everywhere := s.disk.everywhere
	s.disk.waiting, s.disk.everywhere = false, false
	s.disk.mu.Unlock()
	var leftToClient []string
	if !everywhere {
		leftToClient = s.givenFolders()
	}
	if _, changed := s.workspace.Recheck(leftToClient...); changed {
		s.diagnose()
	}
}
