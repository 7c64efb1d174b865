package files

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template/environment"
)

// headSize is how much of a file is read to tell that it is foreign.
const headSize = 16 << 10

var (
	// certainKeys begin a line in Heat's files only.
	certainKeys = append([]string{environment.DefaultsKey, environment.RegistryKey}, versionKeys...)
	versionKeys = []string{"heat_template_version", "HeatTemplateFormatVersion", "AWSTemplateFormatVersion"}
	// telltales are words of which every Heat file holds one, even with a slip in its version key.
	telltales = []string{"heat_t", "template_version", "TemplateFormat", "FormatVersion", "OS::", "parameter_", "resource_reg", environment.EncryptedKey, environment.SinksKey}
	// earlyKeys may come long before a template's version.
	earlyKeys = []string{"description", "conditions", "parameters", "resources", "outputs", "Description", "Mappings", "Parameters", "Resources", "Outputs"}

	foreignExtensions = sync.OnceValue(func() PathSet {
		return NewPathSet(strings.Fields(`.go .py .pyc .js .mjs .jsx .ts .tsx .c .h .cc .cpp .hpp .rs .java .class .jar .rb .pp .php .cs .lua .pl
			.sh .bash .ps1 .psm1 .bat .html .css .scss .xml .map .md .rst .adoc .po .ipynb .txtar .jsonl .csv .log .lock .toml .ini .tf
			.png .jpg .jpeg .gif .svg .ico .pdf .woff .woff2 .ttf .zip .gz .xz .bz2 .tar .tgz .iso .img .qcow2 .o .a .so .dll .exe
			.patch .diff .orig .rej .bak .swp .swo .tmp`)...)
	})
	headBuffers = sync.Pool{New: func() any { return new([headSize]byte) }}
)

// hasForeignName recognises source code, prose, binaries and editors' backups.
func hasForeignName(name string) bool {
	return foreignExtensions()[strings.ToLower(filepath.Ext(name))] || strings.HasSuffix(name, "~")
}

// hasHeatExtension recognises the names that templates and environments usually have.
func hasHeatExtension(name string) bool {
	extension := filepath.Ext(name)
	return name != ".env" && (extension == ".env" || slices.Contains(formatWords, strings.TrimPrefix(extension, ".")))
}

// sniff reports whether a regular file is worth parsing. It keeps nothing.
func sniff(source Source, path string) (bool, error) {
	buffer := headBuffers.Get().(*[headSize]byte)
	defer headBuffers.Put(buffer)
	head, err := source.ReadStart(path, buffer[:])
	if err != nil || filepath.Base(path) == SettingsName {
		return err == nil, err
	}
	text := string(head)
	if len(head) == headSize && !mayBeHeat(text) && mayGoOnAsHeat(text) {
		whole, _ := source.ReadStart(path, make([]byte, maxRead))
		text = string(whole)
	}
	return mayBeHeat(text), nil
}

// mayBeHeat rules out nearly all foreign files without parsing them.
func mayBeHeat(text string) bool {
	if syntax.IsUTF16(text) {
		text = asciiOf(text)
	} else if strings.Contains(text[:min(len(text), 64)], "\x00") {
		return false
	}
	if slices.ContainsFunc(telltales, func(word string) bool { return strings.Contains(text, word) }) || hasLine(text, environment.ParametersKey) {
		return true
	}
	first := firstKey(text)
	if end := strings.IndexAny(first, ":\"' \r\n"); end >= 0 {
		first = first[:end]
	}
	return first == environment.ParametersKey || diag.NearMiss(first, environment.Sections.Names()) != ""
}

// mayGoOnAsHeat reports whether a file's head is all comments, or opens as a template may.
func mayGoOnAsHeat(text string) bool {
	first := firstKey(text)
	return first == "" || slices.ContainsFunc(earlyKeys, func(key string) bool { return strings.HasPrefix(first, key) })
}

// firstKey returns the text from the first word that is not a comment.
func firstKey(text string) string {
	for {
		text = strings.TrimLeft(text, "\uFEFF \t\r\n-{\"'")
		if !strings.HasPrefix(text, "#") {
			return text
		}
		end := strings.IndexAny(text, "\r\n")
		if end < 0 {
			return ""
		}
		text = text[end:]
	}
}

// hasLine reports whether a line begins with one of the keys.
func hasLine(text string, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool {
		return strings.HasPrefix(text, key+":") || strings.Contains(text, "\n"+key+":")
	})
}

// asciiOf keeps enough of UTF-16 text to tell whether it is Heat's, and so
// deserves the message about its encoding.
func asciiOf(text string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", ""), "")
}
