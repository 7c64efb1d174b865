package boot

import (
	"fmt"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/userdata/standin"
	"heat-ls/internal/value"
)

var codeCloudConfigValue = diag.Define("cloud-config-value", diag.Warning, "A value in a cloud-config has a form that breaks its module.")

// usualModes are file modes as people write them, in octal.
var usualModes = []int64{400, 440, 444, 500, 540, 544, 550, 555, 600, 640, 644, 660, 664, 666, 700, 711, 740, 744, 750, 754, 755, 770, 774, 775, 777}

const nothing = value.Null | value.Absent

func (k *checker) checkValues(c config, top field) {
	for _, key := range []string{"bootcmd", "runcmd"} {
		k.needList(c, top.get(key), "none of its commands runs")
		for _, item := range top.get(key).items() {
			if !item.MayBe(nothing | value.String | value.List) {
				k.add(c.notACommand(item, key))
			}
		}
	}
	if keys := top.get("ssh_authorized_keys"); !keys.MayBe(value.Any &^ value.String) {
		k.needList(c, keys, "cloud-init takes each of its letters for a key")
	}
	k.needList(c, top.get("write_files"), "no file is written")
	for _, file := range top.get("write_files").items() {
		k.checkFile(c, file)
	}
}

func (k *checker) needList(c config, f field, effect string) {
	if f.MayBe(nothing|value.List) || f.Truth() == value.No {
		return
	}
	d := diag.New(codeCloudConfigValue, nowhere, "%s must be a list, and is %s, so %s", f.path.Step.Key, f.Possible().Phrase(), effect)
	if c.doc == nil {
		d = d.Repairing(diag.Repair{Action: diag.PutInList})
		if origin := f.Origin(); origin != nil && origin.Steps == nil && origin.Place.Path != nil && origin.Place.Path.Step == f.path.Step {
			d.Place = origin.Place // whatever the value, it is this key that needs the list
			k.add(d)
			return
		}
	} else if source := c.source(f); f.Is(value.String) && isOneLine(source) {
		d = replacing(d, "Put it in a list", "["+singleQuoted(f.Str())+"]")
	}
	k.add(c.on(d, f, syntax.OnValue))
}

func isOneLine(source string) bool {
	return source != "" && !strings.Contains(source, "\n") && !standin.In(source)
}

func singleQuoted(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

func (c config) notACommand(item field, key string) diag.Diagnostic {
	d := diag.New(codeCloudConfigValue, nowhere, "YAML reads this command as %s, so none of %s runs", item.Possible().Phrase(), key)
	source := c.source(item)
	if c.doc != nil {
		span := c.doc.Range(syntax.Place{Path: item.path})
		for _, s := range c.Text.Segments[c.Text.At(span.Start) : c.Text.At(span.End)+1] {
			if len(s.Inserted) > 0 && s.Span.Start >= span.Start && s.Span.End <= span.End && strings.Contains(c.Text.String[s.Span.Start:s.Span.End], ": ") {
				return onPlaceholder(d.Advising(`the value of %q holds ": ", so put the command in a block that starts with "|"`, s.Inserted[0].Placeholder), s.Inserted[0], s.Place)
			}
		}
	}
	if d = d.Advising("put it in quotes"); isOneLine(source) && source[0] != '{' {
		d = replacing(d, "Quote the command", singleQuoted(source))
	}
	return c.on(d, item, syntax.OnValue)
}

func (k *checker) checkFile(c config, file field) {
	report := func(f field, d diag.Diagnostic) { k.add(c.on(d, f, syntax.OnValue)) }
	if !file.MayBe(nothing | value.Map) {
		report(file, diag.New(codeCloudConfigValue, nowhere, "a file must be a map with a path, and this is %s, so write_files stops here", file.Possible().Phrase()))
	}
	if !file.Is(value.Map) {
		return
	}
	if !slices.Contains(file.Keys(), "path") && file.Len() > 0 && len(unknownKeys(file)) == 0 && !slices.ContainsFunc(file.Keys(), standin.In) {
		k.add(c.on(diag.New(codeCloudConfigValue, nowhere, "this file has no path, so cloud-init skips it"), file.get(file.Keys()[0]), syntax.OnKey))
	}
	if content := file.get("content"); !content.MayBe(nothing | value.String) {
		d := diag.New(codeCloudConfigValue, nowhere, "a file's content must be text, and this is %s, so write_files stops here", content.Possible().Phrase())
		if source := c.source(content); isOneLine(source) {
			d = replacing(d, "Quote the content", singleQuoted(source))
		}
		report(content, d.Advising(`put it in quotes, or in a block that starts with "|"`))
	}
	mode := file.get("permissions")
	// 0620 is 400 too, and is meant as it is written.
	if number, ok := mode.Int(); ok && slices.Contains(usualModes, number) && !strings.HasPrefix(c.source(mode), "0") {
		detail := func(format string) diag.Detail {
			return diag.Detail{Of: mode.Value, Shown: fmt.Sprintf(format, number)}
		}
		d := diag.New(codeCloudConfigValue, nowhere, "these permissions are a decimal number%s", detail(", so the file gets mode %o")).Advising("write them in quotes%s", detail(", as '0%d'"))
		if c.doc == nil {
			report(mode, d.Repairing(diag.Repair{Action: diag.Replace, Text: fmt.Sprintf("0%d", number)}))
		} else {
			report(mode, replacing(d, "Write the mode in octal", fmt.Sprintf("'0%d'", number)))
		}
	}
}
