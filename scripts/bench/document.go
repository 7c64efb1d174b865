package main

import (
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
)

const (
	// betweenKeys is the pause after a key has been dealt with.
	betweenKeys = 100 * time.Millisecond
	// idle is the pause after a file is opened.
	idle = time.Second
	// visibleLines is how many lines an editor shows on each side of the cursor.
	visibleLines = 25
)

// document is an open file with a cursor. Its text is ASCII.
type document struct {
	*client
	uri, text       string
	version, cursor int
	// sendsWholeText is set for a client without incremental sync.
	sendsWholeText bool
	// suggesting says that the list of completions is open, and complete that the editor filters it by itself.
	suggesting, complete bool
	// slip is what misspell has typed.
	slip string
}

// open opens a file, with the cursor at the end of the pattern's last match.
func (c *client) open(path, pattern string) *document {
	d := &document{client: c, uri: uriOf(path), text: string(must(os.ReadFile(path)))}
	matches := regexp.MustCompile(pattern).FindAllStringIndex(d.text, -1)
	d.cursor = matches[len(matches)-1][1]
	c.notify("textDocument/didOpen", object{"textDocument": object{"uri": d.uri, "languageId": "yaml", "version": 0, "text": d.text}})
	return d
}

// settled waits until the server has nothing left to do.
func (d *document) settled() *document {
	d.diagnosed()
	time.Sleep(idle)
	d.publishedSince()
	return d
}

func (d *document) position(offset int) object {
	before := d.text[:offset]
	return object{"line": strings.Count(before, "\n"), "character": offset - strings.LastIndex(before, "\n") - 1}
}

func (d *document) at(offset int) object {
	return object{"textDocument": object{"uri": d.uri}, "position": d.position(offset)}
}

// replace puts text in place of some characters before the cursor, and returns when that was sent.
func (d *document) replace(count int, text string) (sent time.Time) {
	from := d.cursor - count
	change := object{"range": object{"start": d.position(from), "end": d.position(d.cursor)}, "text": text}
	d.text, d.cursor, d.version = d.text[:from]+text+d.text[d.cursor:], from+len(text), d.version+1
	if d.sendsWholeText {
		change = object{"text": d.text}
	}
	sent = time.Now()
	d.notify("textDocument/didChange", object{"textDocument": object{"uri": d.uri, "version": d.version}, "contentChanges": []object{change}})
	return sent
}

// misspell makes a slip that is new each time, so that no cache knows it, or takes it
// back. It returns how long it took until all diagnostics were out.
func (d *document) misspell() time.Duration {
	count := len(d.slip)
	if d.slip = ""; count == 0 {
		d.slip = "x" + strconv.Itoa(d.version)
	}
	sent := d.replace(count, d.slip)
	return d.diagnosed().Sub(sent)
}

// oneKey matches a character, or a line break with the indentation that the editor adds.
var oneKey = regexp.MustCompile(`\n *|.`)

// typeText presses the keys of a text, and returns how long each took until all
// diagnostics were out. No bracket closes by itself, so the text is often broken.
func (d *document) typeText(text string) (times []time.Duration) {
	keys := oneKey.FindAllString(text, -1)
	for i, key := range keys {
		sent := d.replace(0, key)
		answers := d.askAfterKey(key)
		times = append(times, d.diagnosed().Sub(sent))
		for _, wait := range answers {
			wait()
		}
		if i+1 == len(keys) || keys[i+1][0] == '\n' {
			d.askInPause()
		}
		time.Sleep(betweenKeys)
		d.publishedSince()
	}
	return times
}

// askAfterKey sends the requests that an editor makes at once, and returns the waits for their answers.
func (d *document) askAfterKey(key string) (answers []func()) {
	ask := func(provider, method string, params object) {
		if d.offers[provider] != nil {
			wait := d.ask("textDocument/"+method, params)
			answers = append(answers, func() { wait() })
		}
	}
	inWord := unicode.IsLetter(rune(key[0])) || unicode.IsDigit(rune(key[0])) || key == "_"
	d.suggesting = d.suggesting && inWord
	if triggers := d.triggers("completionProvider", key); triggers || inWord && (!d.suggesting || !d.complete) {
		params := d.at(d.cursor)
		if params["context"] = (object{"triggerKind": 1}); triggers {
			params["context"] = object{"triggerKind": 2, "triggerCharacter": key}
		}
		wait := d.ask("textDocument/completion", params)
		answers = append(answers, func() {
			var list struct {
				IsIncomplete bool
				Items        []struct{}
			}
			_ = json.Unmarshal(wait().Result, &list) // the peer may send none
			d.suggesting, d.complete = len(list.Items) > 0, !list.IsIncomplete
		})
	}
	if d.triggers("signatureHelpProvider", key) {
		ask("signatureHelpProvider", "signatureHelp", d.at(d.cursor))
	}
	line := d.position(d.cursor)["line"].(int)
	visible := object{"start": object{"line": max(line-visibleLines, 0), "character": 0}, "end": object{"line": line + visibleLines, "character": 0}}
	ask("inlayHintProvider", "inlayHint", object{"textDocument": object{"uri": d.uri}, "range": visible})
	return answers
}

func (d *document) triggers(provider, key string) bool {
	var options struct{ TriggerCharacters []string }
	return json.Unmarshal(d.offers[provider], &options) == nil && slices.Contains(options.TriggerCharacters, key)
}

// askInPause makes the requests that an editor holds back while keys follow each other.
func (d *document) askInPause() {
	params := d.at(d.cursor)
	params["range"], params["context"] = object{"start": params["position"], "end": params["position"]}, object{"diagnostics": []object{}}
	var answers []func() message
	for _, method := range []string{"semanticTokens/full", "documentSymbol", "foldingRange", "documentLink", "documentHighlight", "codeAction"} {
		if d.offers[strings.TrimSuffix(method, "/full")+"Provider"] != nil {
			answers = append(answers, d.ask("textDocument/"+method, params))
		}
	}
	for _, wait := range answers {
		wait()
	}
}
