package lsp

import (
	"errors"
	"os"
	"syscall"
	"time"
)

// parentInterval is how often the server asks whether the editor still runs.
const parentInterval = time.Second

// endWith ends the server when the editor's process has, which the connection does not
// show if another process holds it open. An id that names no process from the start
// comes from another machine or container, and is ignored.
func (s *server) endWith(id int) {
	if id <= 0 {
		return
	}
	editor, err := os.FindProcess(id)
	if err != nil || hasEnded(editor) {
		return
	}
	go func() {
		if onWindows { // which has no signals, but lets any process wait for another
			if _, err := editor.Wait(); err == nil {
				_ = s.conn.Close()
			}
			return
		}
		for {
			select {
			case <-s.conn.DisconnectNotify():
				return
			case <-time.After(parentInterval):
				if hasEnded(editor) {
					_ = s.conn.Close()
				}
			}
		}
	}()
}

func hasEnded(p *os.Process) bool { return errors.Is(p.Signal(syscall.Signal(0)), os.ErrProcessDone) }
