package lsp

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/diag"
	"heat-ls/internal/explain"
)

// pageWait bounds the one pause for a rule's page. On a slow disk the link goes out first.
const pageWait = 5 * time.Millisecond

// rulePage is a file in the user's cache that describes one rule.
type rulePage struct {
	start  sync.Once
	uri    protocol.URI
	failed atomic.Bool
}

// ruleLink returns nil for a client that shows no links, or if the page cannot be written.
func (s *server) ruleLink(code diag.Code) *protocol.CodeDescription {
	if !s.client.supports(diagnosticCapabilities + "codeDescriptionSupport") {
		return nil
	}
	page := s.rulePages.Get(code, func() *rulePage { return &rulePage{} })
	page.start.Do(func() { s.writePage(page, code) })
	if page.failed.Load() {
		return nil
	}
	return &protocol.CodeDescription{HRef: page.uri}
}

func (s *server) writePage(page *rulePage, code diag.Code) {
	cache, noCache := os.UserCacheDir()
	example, err := explain.For(code.Rule())
	if err != nil || noCache != nil {
		page.failed.Store(true)
		return
	}
	text := "# " + string(code) + "\n\n" + example.Markdown()
	// Named by its text, so that two versions of the server never write over each other.
	hash := sha256.Sum256([]byte(text))
	path := filepath.Join(cache, serverName, "rules", fmt.Sprintf("%x", hash[:4]), string(code)+".md")
	page.uri = uriOf(path)
	done := make(chan struct{})
	s.background("writing "+path, func() {
		err := storePage(path, text)
		page.failed.Store(err != nil)
		if close(done); err != nil {
			s.log(protocol.MessageTypeInfo, "%s gets no link to its rule: %v", code, err)
			s.republish() // in case the link went out already
		}
	})
	select {
	case <-done:
	case <-time.After(pageWait):
	}
}

// storePage does not wait for the disk as files.Write does: a damaged page is written again.
func storePage(path, text string) error {
	if present, _ := os.ReadFile(path); string(present) == text {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o600)
}
