package report

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// show puts a mistake into words, without its secrets and with its places as ranges.
func (r *Reporter) show(m Mistake, severity diag.Severity, doc *syntax.Document) Finding {
	f := Finding{Code: m.Code, Severity: severity, Place: m.Place, Span: doc.Range(m.Place), RefusedBy: m.RefusedBy}
	for _, run := range m.runs {
		if run.Stack != nil && run.Stack.Variant != "" {
			f.Variants = append(f.Variants, run.Stack.Variant)
		}
	}
	if r.IsOutside(m.Place.File) {
		f.Place, f.Message = syntax.Place{File: m.Place.File}, withheld(m.Code, "this file")
		return f
	}
	if !r.NoPaths {
		f.Path = r.Secrets.PublicPath(m.Place).String()
	}
	words := &writer{Reporter: r, Diagnostic: m.Diagnostic}
	f.Message, f.Repair = words.format(m.Message), m.Repair
	f.Subjects = slices.Concat(words.subjects, m.Repair.Names)
	f.Subjects = lists.SortedSet(f.Subjects)

	words.redacted = false
	if advice := words.format(m.Advice); advice != "" && !words.redacted {
		f.Message += "; " + advice
	}
	if words.redacted || f.Repair.Text != "" && words.isSecret() {
		f.Repair = diag.Repair{}
	}
	if character := doc.Invisible(f.Span); character != "" && severity == diag.Error {
		f.Message += "; note that this line has " + character
	}
	var doubt string
	if m.Doubt != nil {
		doubt = words.format(m.Doubt.Why.Then("; ", m.Doubt.Remedy))
	}
	for _, note := range []string{r.refuser(m.Diagnostic), m.Note, doubt, m.only} {
		if note != "" {
			f.Message += " (" + note + ")"
		}
	}

	for _, related := range m.Related {
		if file := related.Place.File; file != "" && r.File(file).Unreadable == "" {
			note := Note{file, r.Doc(file).Range(related.Place), "outside the workspace"}
			if !r.IsOutside(file) {
				note.Message = words.format(related.Message)
			}
			f.Notes = append(f.Notes, note)
		}
	}
	if file := r.outsideSource(f); file != "" {
		f.Message, f.Repair, f.Subjects = withheld(f.Code, filepath.Base(file)), diag.Repair{}, nil
	}
	return f
}

// refuser names the resource that refuses a value which is written elsewhere, so that one line tells both.
func (r *Reporter) refuser(d diag.Diagnostic) string {
	i := slices.IndexFunc(d.Related, func(related diag.Related) bool { return related.Refuses })
	if i < 0 || d.Address != "" {
		return ""
	}
	place := d.Related[i].Place
	steps := r.Secrets.PublicPath(place).Steps()
	if len(steps) < 2 || r.Kind(place.File) != files.Template || steps[0].Key != r.File(place.File).Template().Dialect.Resources {
		return ""
	}
	switch definition := (*syntax.Path)(nil).Child(steps[0]).Child(steps[1]); {
	case place.File != d.Place.File:
		return fmt.Sprintf("resource %q in %s", steps[1].Key, filepath.Base(place.File))
	case d.Place.Path.Within(definition):
		return ""
	default:
		return fmt.Sprintf("resource %q", steps[1].Key)
	}
}

const hidden = "<hidden>"

// writer formats the texts of one diagnostic.
type writer struct {
	*Reporter
	diag.Diagnostic
	secret *bool
	// subjects are the names and values so far, and redacted says that one was left out.
	subjects []string
	redacted bool
}

// isSecret reports whether the finding stands on a secret, or blames one.
func (w *writer) isSecret() bool {
	if w.secret == nil {
		w.secret = new(w.Secrets.At(w.Place) || w.About != nil && !w.AtSource && w.Secrets.IsSecret(value.NewString("").From(w.About)))
	}
	return *w.secret
}

func (w *writer) hide(v value.Value) value.Value {
	// The place of a traced value says more than its origin, which stands for every caller's.
	switch origin := v.Origin(); {
	case origin != nil && (origin != w.About || !w.AtSource):
		return w.Secrets.Hide(v)
	case w.isSecret():
		return v.Marked(value.Hidden)
	case origin == nil: // its parts may have one
		return w.Secrets.Hide(v)
	}
	return v
}

func (w *writer) format(text diag.Text) string {
	return text.Format(func(arg any) any {
		switch arg := arg.(type) {
		case value.Value:
			shown := value.Show(w.hide(arg))
			w.subjects = append(w.subjects, shown)
			return shown
		case diag.Detail:
			if arg.Shown != arg.Instead {
				arg.Of = w.hide(arg.Of)
			}
			return arg.String()
		case string:
			return name{w, arg}
		}
		return arg
	})
}

// name is a string argument. Under %q, and between quotes of its own, it is the user's text.
type name struct {
	*writer
	text string
}

var quoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

func (n name) Format(out fmt.State, verb rune) {
	text := n.text
	if verb == 'q' {
		text = strconv.Quote(text)
	}
	if strings.Contains(text, `"`) {
		text = quoted.ReplaceAllStringFunc(text, func(part string) string {
			inner, err := strconv.Unquote(part)
			if err != nil {
				inner = strings.Trim(part, `"`)
			}
			if (verb == 'q' || len(inner) > 1) && n.isSecret() && !n.isPublic(inner) && (verb == 'q' || n.isWritten(inner)) {
				part, n.redacted = hidden, true
			}
			if verb == 'q' || !n.Code.RefusesValue() { // not the values that would do
				n.subjects = append(n.subjects, part)
			}
			return part
		})
	}
	_, _ = out.Write([]byte(text))
}

// isPublic reports whether a name is a key on the way to one of the finding's places.
func (w *writer) isPublic(name string) bool {
	isOnWay := func(place syntax.Place) bool {
		return slices.ContainsFunc(w.Secrets.PublicPath(place).Steps(), func(step syntax.Step) bool { return step.Key == name })
	}
	return isOnWay(w.Place) || slices.ContainsFunc(w.Related, func(related diag.Related) bool { return isOnWay(related.Place) })
}

// isWritten reports whether some text shares a word with the secrets on the finding's line.
func (w *writer) isWritten(text string) bool {
	doc := w.Doc(w.Place.File)
	at := doc.Range(w.Place)
	return slices.ContainsFunc(w.Secrets.SpansAround(w.Place), func(span syntax.Span) bool {
		source := doc.Source(span)
		return span.Start < at.End && at.Start < span.End && (strings.Contains(source, text) || strings.Contains(text, strings.Trim(source, `"'`)))
	})
}

// outsideSource returns a file outside the workspace that a message may draw on, or "".
func (r *Reporter) outsideSource(f Finding) string {
	for _, note := range f.Notes {
		if r.IsOutside(note.File) {
			return note.File
		}
	}
	// These name a template, and list its parameters or outputs.
	listing := []diag.Code{diag.UnknownProperty, diag.UnknownAttribute, diag.UndefinedParameter, diag.MissingParameter, diag.TemplateMismatch}
	source := ""
	if slices.Contains(listing, f.Code) {
		for _, root := range r.Reaching(f.Place.File) {
			for _, file := range root.Outside {
				if file > source && strings.Contains(f.Message, filepath.Base(file)) {
					source = file
				}
			}
		}
	}
	return source
}

// withheld says what kind of mistake there is, and no more.
func withheld(code diag.Code, source string) string {
	return summaryOf(code) + " (no details, since " + source + " is outside the workspace)"
}

func summaryOf(code diag.Code) string {
	summary := strings.TrimSuffix(code.Rule().Summary, ".")
	return strings.ToLower(summary[:1]) + summary[1:]
}
