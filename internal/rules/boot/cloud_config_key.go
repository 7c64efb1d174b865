package boot

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/userdata/cloudconfig"
	"heat-ls/internal/userdata/standin"
	"heat-ls/internal/value"
)

var codeCloudConfigKey = diag.Define("cloud-config-key", diag.Warning, "cloud-init ignores a key of a cloud-config.")

// otherReaders are the keys of programs that take a cloud-config with other rules.
var otherReaders = []string{"coreos", "rancher", "k3os"}

// fileKeySynonyms are what other tools call the keys of a written file.
var fileKeySynonyms = map[string]string{
	"mode": "permissions", "perms": "permissions", "chmod": "permissions", "dest": "path", "filename": "path", "file": "path", "name": "path",
	"data": "content", "text": "content", "user": "owner",
}

// plainKey leaves out the keys that look like placeholders.
var plainKey = regexp.MustCompile(`^[A-Za-z][\w -]*$`)

func (k *checker) checkKeys(c config, top field) {
	if slices.ContainsFunc(otherReaders, func(key string) bool { return slices.Contains(top.Keys(), key) }) {
		return
	}
	report := func(in field, key, meant, where string) {
		d := diag.New(codeCloudConfigKey, nowhere, "cloud-init ignores the key %s%s", c.keyOf(in.get(key)), where)
		if meant == "" {
			d = d.Advising("expected %s", diag.OneOf(cloudconfig.Names(in.path)))
		} else if d = d.Advising("did you mean %q?", meant); !slices.Contains(in.Keys(), meant) {
			d = d.Repairing(diag.Repair{Action: diag.Replace, Text: meant})
		}
		k.add(c.on(d, in.get(key), syntax.OnKey))
	}
	for _, key := range top.Keys() {
		if isTopLevelKey(key) || !plainKey.MatchString(key) {
			continue
		}
		if meant := nearTopLevelKey(key); meant != "" {
			report(top, key, meant, "")
		}
	}
	for _, file := range top.get("write_files").items() {
		for _, key := range unknownKeys(file) {
			report(file, key, cmp.Or(fileKeySynonyms[key], diag.NearMiss(key, cloudconfig.Names(file.path))), " of a file")
		}
	}
}

// unknownKeys lists those of a map that its place has no use for.
func unknownKeys(f field) []string {
	if !f.Is(value.Map) {
		return nil
	}
	return lists.Filter(f.Keys(), func(key string) bool {
		_, known := cloudconfig.Lookup(f.path.Key(key))
		return !known && !standin.In(key) && !strings.ContainsAny(key[:min(len(key), 1)], "_$%")
	})
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

// nearTopLevelKey is stricter than other near misses, since an image's own modules may take any key.
func nearTopLevelKey(key string) (meant string) {
	letters := separators.Replace(strings.ToLower(key))
	limit := min(len(letters)/5, 2)
	for _, name := range cloudconfig.Names(nil) {
		other := separators.Replace(name)
		if max(len(other)-len(letters), len(letters)-len(other)) > limit {
			continue
		}
		if edits := diag.Edits(letters, other); edits < limit || edits == limit && meant == "" {
			meant, limit = name, edits
		}
	}
	return meant
}
