package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// A run is killed once it has written some number of files, and so while it writes another.
func TestFixKilledLeavesEachFileOldOrNew(t *testing.T) {
	const files, mode = 40, 0o640
	old := "heat_template_version: wallaby\r\nresources:\r\n  port: {type: OS::Neutron::Port, properties: {network_id: x}}\r\n" +
		strings.Repeat("# A long file takes longer to write.\r\n", 300)
	fixed := strings.Replace(old, "network_id", "network", 1)

	for written := 0; written < files; written += 8 {
		folder := t.TempDir()
		path := func(i int) string { return filepath.Join(folder, fmt.Sprintf("%02d.yaml", i)) }
		isFixed := func(i int) bool {
			text, err := os.ReadFile(path(i))
			if err != nil || string(text) != old && string(text) != fixed {
				t.Errorf("file %d has %d bytes, and is neither old nor new (%v)", i, len(text), err)
			}
			return string(text) != old
		}
		for i := range files {
			if err := os.WriteFile(path(i), []byte(old), mode); err != nil {
				t.Fatal(err)
			}
		}
		before, _ := os.Stat(path(0))

		run := exec.CommandContext(t.Context(), "heat-ls", "check", "--fix", folder) // this test's own binary; see TestMain
		if err := run.Start(); err != nil {
			t.Fatal(err)
		}
		ended := make(chan error, 1)
		go func() { ended <- run.Wait() }()
		for len(ended) == 0 && !isFixed(written) { // which also sees what a kill at each look would leave
			runtime.Gosched()
		}
		_ = run.Process.Kill() // it may have ended
		<-ended

		if !isFixed(written) {
			t.Fatalf("the run ended before it fixed file %d", written)
		}
		for i := range files {
			isFixed(i)
			if after, err := os.Stat(path(i)); err != nil || after.Mode() != before.Mode() {
				t.Errorf("file %d lost its mode (%v)", i, err)
			}
		}
	}
}
