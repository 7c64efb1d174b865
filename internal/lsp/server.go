// Package lsp speaks the Language Server Protocol.
package lsp

import (
	"context"
	"io"
)

// Serve runs a server until the client ends it or goes away, and returns the
// process's exit status.
func Serve(ctx context.Context, stdin io.Reader, stdout io.Writer, version string) (exitStatus int) {
	return 1
}
