package files

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"sync"
	"time"
)

// blobIdleTime is how long Git is kept running after a read, for the next one.
const blobIdleTime = time.Second

var errNotInClone = errors.New("this clone of the repository lacks it")

// blobReader reads a repository's blobs through one process, which ends by itself.
type blobReader struct {
	folder string

	mu      sync.Mutex
	process *exec.Cmd
	names   io.WriteCloser
	answers *bufio.Reader
	idle    *time.Timer
}

func (b *blobReader) read(id string, limit int) ([]byte, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.process == nil {
		if err := b.start(); err != nil {
			return nil, err
		}
	}
	b.idle.Reset(blobIdleTime)
	content, err := b.ask(id, limit)
	if err != nil {
		b.stop()
	}
	return content, err
}

func (b *blobReader) start() error {
	process := git(b.folder, "cat-file", "--batch=%(objectsize)")
	names, err := process.StdinPipe()
	if err != nil {
		return err
	}
	answers, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	b.process, b.names, b.answers = process, names, bufio.NewReader(answers)
	b.idle = time.AfterFunc(blobIdleTime, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.process == process {
			b.stop()
		}
	})
	return nil
}

func (b *blobReader) ask(id string, limit int) ([]byte, error) {
	if _, err := fmt.Fprintln(b.names, id); err != nil {
		return nil, err
	}
	header, _ := b.answers.ReadString('\n')
	var size int
	if _, err := fmt.Sscanf(header, "%d\n", &size); err != nil {
		return nil, errNotInClone
	}
	content := make([]byte, min(size, limit))
	if _, err := io.ReadFull(b.answers, content); err != nil {
		return nil, err
	}
	_, err := b.answers.Discard(size - len(content) + len("\n"))
	return content, err
}

func (b *blobReader) stop() {
	_ = b.process.Process.Kill()
	_ = b.process.Wait()
	b.process = nil
}
