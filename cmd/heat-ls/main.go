// Command heat-ls is a language server and checker for OpenStack Heat templates.
package main

import (
	"context"
	"os"

	"heat-ls/internal/cli"
)

// version is stamped by a release's build, with -ldflags "-X main.version=...".
var version string

func main() {
	os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr, version))
}
