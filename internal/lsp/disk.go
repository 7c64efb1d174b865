package lsp

import (
	"path/filepath"
	"strings"
	"sync"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"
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
	// rechecks counts the look that is running and the one that waits for it.
	rechecks int
}

// watchFiles asks for changes to all files, since get_file can name any.
func (s *server) watchFiles() {
	options := protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: []protocol.FileSystemWatcher{{GlobPattern: "**/*"}}}
	watched := s.register("workspace.didChangeWatchedFiles", "workspace/didChangeWatchedFiles", options)
	s.disk.mu.Lock()
	defer s.disk.mu.Unlock()
	s.disk.watched = watched
}

// didChangeWatchedFiles takes an empty list as a request to look for changes.
func (s *server) didChangeWatchedFiles(params *protocol.DidChangeWatchedFilesParams) {
	if len(params.Changes) == 0 {
		s.recheck()
	}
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

// noticeActivity looks at the disk now and then, for a client that reports no changes.
func (s *server) noticeActivity() {
	s.disk.mu.Lock()
	due := !s.disk.watched && time.Since(s.disk.lastRecheck) >= recheckInterval
	s.disk.mu.Unlock()
	if due {
		s.recheck()
	}
}

// recheck looks for changes on disk in the background.
func (s *server) recheck() {
	s.disk.mu.Lock()
	defer s.disk.mu.Unlock()
	s.disk.lastRecheck = time.Now()
	if s.disk.rechecks = min(s.disk.rechecks+1, 2); s.disk.rechecks > 1 {
		return
	}
	s.work.start(func() {
		for again := true; again; again = s.disk.endRecheck() {
			_ = s.guard("looking for changes on disk", func() {
				if _, changed := s.workspace.Recheck(); changed {
					s.diagnose()
				}
			})
		}
	})
}

// endRecheck reports whether another look was asked for meanwhile.
func (d *diskWatch) endRecheck() bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.rechecks--
	return d.rechecks > 0
}
