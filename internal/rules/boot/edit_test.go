package boot_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"heat-ls/internal/diag"
	"heat-ls/internal/userdata"
	"heat-ls/internal/userdata/shell"
	"heat-ls/internal/workspace"
)

// fleet is a stack whose servers each have a script of 200 lines.
func fleet(servers int) map[string]string {
	files := map[string]string{"main.yaml": "heat_template_version: wallaby\nresources:\n"}
	for i := range servers {
		files["main.yaml"] += fmt.Sprintf(`  s%d:
    type: OS::Nova::Server
    properties:
      <<: {image: i, flavor: f, networks: [{network: n}], user_data_format: RAW}
      user_data: {str_replace: {template: {get_file: s%[1]d.sh}, params: {__name__: n%[1]d}}}
`, i)
		files[fmt.Sprintf("s%d.sh", i)] = "#!/bin/bash\nhostname __name__\n" + strings.Repeat("if [ -f /etc/a ]; then\n  sed -i \"s/a/$b/\" /etc/a\nfi\n\n", 50)
	}
	return files
}

func TestEditParsesOnlyItsScript(t *testing.T) {
	folder, files := t.TempDir(), fleet(20)
	s := open(folder, files)
	if found := check(t, s); len(found) > 0 {
		t.Fatalf("got %+v", found)
	}
	before, script := shell.Parses(), filepath.Join(folder, "s7.sh")
	found, err := s.WithText(script, files["s7.sh"]+"done # "+folder).Findings(t.Context(), script)
	if parses := shell.Parses() - before; err != nil || len(found) != 1 || parses != 1 {
		t.Errorf("got %d parses, %+v and %v; want one parse and one finding", parses, found, err)
	}
}

func TestUnreadableScriptIsPassedOverWithTheReason(t *testing.T) {
	for reason, script := range map[string]string{
		"larger than the limit of 1 MiB": "#!/bin/sh\nfi\n" + strings.Repeat("true\n", userdata.MaxSize/5),
		"s0.sh is not UTF-8":             "#!/bin/sh\nfi # caf\xe9\n",
		"NUL bytes":                      "#!/bin/sh\nfi\x00\n",
	} {
		files := fleet(1)
		files["s0.sh"] = script
		explained := false
		for _, f := range check(t, open(t.TempDir(), files)) {
			explained = explained || f.Code == diag.NotChecked && strings.Contains(f.Message, reason)
			if f.Code == "shell-syntax" {
				t.Errorf("%s: it was checked", reason)
			}
		}
		if !explained {
			t.Errorf("no finding says %q", reason)
		}
	}
}

// BenchmarkEdit goes from an edit to the findings of the edited file.
func BenchmarkEdit(b *testing.B) {
	for _, servers := range []int{20, 200} {
		for _, name := range []string{"s7.sh", "main.yaml"} {
			b.Run(fmt.Sprint(servers, "/", name), func(b *testing.B) {
				folder, files := b.TempDir(), fleet(servers)
				w := workspace.New([]string{folder}, workspace.Options{})
				for name, text := range files {
					w.SetBuffer(filepath.Join(folder, name), text)
				}
				check(b, w.Snapshot())
				path := filepath.Join(folder, name)
				for i := 0; b.Loop(); i++ {
					text := strings.NewReplacer("hostname", fmt.Sprint("hostname", i), ": n7}", fmt.Sprintf(": n7-%d}", i)).Replace(files[name])
					if _, _, err := w.SetBuffer(path, text).FirstFindings(b.Context(), path); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func TestScriptsThatDifferForEachMemberStopAtALimit(t *testing.T) {
	for count, wantLimit := range map[int]bool{3: false, 80: true} {
		files := map[string]string{"boot.sh": "#!/bin/sh\n" + strings.Repeat("echo __name__\n", 1500), "main.yaml": fmt.Sprintf(`heat_template_version: wallaby
resources:
  group:
    type: OS::Heat::ResourceGroup
    properties:
      count: %d
      resource_def:
        type: OS::Nova::Server
        properties:
          <<: {image: i, flavor: f, networks: [{network: n}], user_data_format: RAW}
          user_data: {str_replace: {template: {get_file: boot.sh}, params: {__name__: n%%index%%}}}
`, count)}
		before := shell.Parses()
		found := check(t, open(t.TempDir(), files))
		limited := len(found) == 1 && found[0].Code == diag.CheckerLimit
		if parses := shell.Parses() - before; limited != wantLimit || !limited && len(found) > 0 || parses > 50 {
			t.Errorf("%d members: %d parses and %+v", count, parses, found)
		}
	}
}
