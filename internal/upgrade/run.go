package upgrade

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"heat-ls/internal/files"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/lists"
	"heat-ls/internal/parallel"
	"heat-ls/internal/proof"
	"heat-ls/internal/workspace"
)

// Options say how far an upgrade may go.
type Options struct {
	// Replace also makes the rewrites that would replace deployed resources.
	Replace bool
	// Locked says why a file must not be written, as the end of a sentence about it, or gives "".
	Locked func(path string) string
}

// Status is what became of a rewrite.
type Status uint8

// The statuses. A held rewrite is proved, and waits for Options.Replace.
const (
	Made Status = iota
	Held
	Left
)

func (s Status) String() string { return [...]string{Made: "made", Held: "held", Left: "left"}[s] }

// Result is a rewrite and what became of it. One that was left has an Obstacle.
type Result struct {
	*Rewrite
	Status Status
	// Impact is what an update to the rewritten files would do to a deployed stack.
	Impact proof.Impact
	// found is the snapshot that the places belong to.
	found *workspace.Snapshot
}

// Line returns the line, from 1, that the rewrite's first place has in another text of its file.
func (r Result) Line(text string) int {
	doc := r.found.Doc(r.Places[0].File)
	offset := doc.Range(r.Places[0]).Start
	line := strings.Count(doc.Text[:offset], "\n") + 1
	for _, e := range edit.Between(doc.Text, text) {
		if e.Span.Start >= offset {
			break
		}
		gone, added := strings.Count(doc.Text[e.Span.Start:min(e.Span.End, offset)], "\n"), strings.Count(e.Text, "\n")
		if e.Span.End > offset { // it keeps its line within the edit
			added = min(added, gone)
		}
		line += added - gone
	}
	return line
}

// Outcome is what Run did.
type Outcome struct {
	// Snapshot has the rewrites made, and Files are those that changed, sorted.
	Snapshot *workspace.Snapshot
	Files    []string
	Results  []Result
}

// maxSweeps bounds the chains of rewrites that make way for each other.
const maxSweeps = 8

// Run makes every rewrite in some templates and environments that can be proved.
func Run(ctx context.Context, snapshot *workspace.Snapshot, paths []string, options Options) (Outcome, error) {
	u := &run{ctx: ctx, Options: options, snapshot: snapshot, held: map[string]proof.Impact{}}
	paths = withoutLinks(snapshot, paths)
	for range maxSweeps {
		before := u.snapshot
		u.unmade = nil
		for _, find := range finders {
			if err := u.settleAll(paths, find); err != nil {
				return Outcome{}, err
			}
		}
		if u.snapshot == before {
			break
		}
	}
	outcome := Outcome{Snapshot: u.snapshot, Results: append(u.made, u.unmade...)}
	for _, made := range u.made {
		outcome.Files = append(outcome.Files, made.files()...)
	}
	outcome.Files = lists.SortedSet(outcome.Files)
	return outcome, nil
}

// withoutLinks keeps one path for each file: its own, if that is among them.
func withoutLinks(snapshot *workspace.Snapshot, paths []string) []string {
	chosen := map[string]string{}
	for _, path := range paths {
		if real := snapshot.RealPath(path); chosen[real] == "" || real == path {
			chosen[real] = path
		}
	}
	return slices.Sorted(maps.Values(chosen))
}

type run struct {
	Options
	ctx context.Context
	// snapshot has the rewrites so far, and found is the one in which the present ones were found.
	snapshot, found *workspace.Snapshot
	made, unmade    []Result
	// held spares later sweeps the plans of what stays held.
	held map[string]proof.Impact
}

// settleAll finds the rewrites of one kind, and settles them.
func (u *run) settleAll(paths []string, find func(*file) []*Rewrite) error {
	u.found = u.snapshot
	each := make([][]*Rewrite, len(paths))
	if err := parallel.Each(u.ctx, len(paths), nil, func(i int) error {
		if Readable(u.found, paths[i]) {
			each[i] = find(open(u.ctx, u.found, paths[i]))
		}
		return nil
	}); err != nil {
		return err
	}
	var batch []*Rewrite
	taken := map[string]bool{}
	for _, r := range slices.Concat(each...) {
		// Each file of a family finds the same rewrite.
		if key := r.Places[0].File + "\x00" + r.Title; taken[key] {
			continue
		}
		if paths := r.files(); len(paths) > 1 {
			for _, path := range paths {
				taken[path+"\x00"+r.Title] = true
			}
		}
		if impact, held := u.held[r.key()]; held {
			u.unmade = append(u.unmade, Result{r, Held, impact, u.found})
		} else {
			batch = append(batch, r)
		}
	}
	return u.settle(batch, false)
}

// Readable reports whether a file is a template or an environment whose whole text can be read.
func Readable(snapshot *workspace.Snapshot, path string) bool {
	kind := snapshot.Kind(path)
	return (kind == files.Template || kind == files.Environment) && snapshot.File(path).Unreadable == "" && len(snapshot.Doc(path).Errors) == 0
}

// settle proves a batch at once, since most pass. It halves one that fails or has an
// impact, until it is clear which rewrite is the cause. passed says that a larger batch met no objection.
func (u *run) settle(batch []*Rewrite, passed bool) error {
	d := edit.NewDraft(u.snapshot)
	d.ThroughAliases = true
	var drafted []*Rewrite
	var claim proof.Claim
	for _, r := range batch {
		if r = u.draft(&d, r); r != nil {
			drafted, claim = append(drafted, r), claim.And(r.claim)
		}
	}
	if drafted == nil {
		return nil
	}
	after := d.Result()
	// A file has a path for each link to it.
	changed := lists.Filter(u.snapshot.Discovery().HeatFiles(), func(path string) bool { return after.File(path).Text != u.snapshot.File(path).Text })
	changed = lists.SortedSet(slices.AppendSeq(changed, maps.Keys(d.Docs)))
	verdict, err := u.judge(after, changed, claim, passed && (len(drafted) > 1 || !u.Replace))
	switch {
	case err != nil:
		return err
	case len(drafted) > 1 && (verdict.Objection != "" || !verdict.Impact.IsNone()):
		if err := u.settle(drafted[:len(drafted)/2], verdict.Objection == ""); err != nil {
			return err
		}
		return u.settle(drafted[len(drafted)/2:], verdict.Objection == "")
	case verdict.Objection != "":
		if next := u.leave(drafted[0], verdict.Objection); next != nil {
			return u.settle([]*Rewrite{next}, false)
		}
	case !verdict.Impact.IsNone() && !u.Replace:
		u.held[drafted[0].key()] = verdict.Impact
		u.unmade = append(u.unmade, Result{drafted[0], Held, verdict.Impact, u.found})
	default:
		u.snapshot = after
		for _, r := range drafted {
			u.made = append(u.made, Result{r, Made, verdict.Impact, u.found})
		}
	}
	return nil
}

// judge spares the proof of a batch that has an impact, if it is then not going to be made.
func (u *run) judge(after *workspace.Snapshot, changed []string, claim proof.Claim, impactFirst bool) (proof.Verdict, error) {
	if impactFirst {
		if impact, err := proof.Foresee(u.ctx, u.snapshot, after, changed, claim); err != nil || !impact.IsNone() {
			return proof.Verdict{Impact: impact}, err
		}
	}
	return proof.Check(u.ctx, u.snapshot, after, changed, claim)
}

// draft adds a rewrite to a draft, or else the best of its fallbacks. It returns that one, or nil.
func (u *run) draft(d *edit.Draft, r *Rewrite) *Rewrite {
	for r != nil {
		obstacle := cmp.Or(r.Obstacle, u.lock(r))
		if obstacle == "" {
			next := d.Clone()
			if r.Make(&next); next.Err == nil {
				*d = next
				return r
			}
			obstacle = "it cannot be written without changing other parts of the file"
		}
		r = u.leave(r, obstacle)
	}
	return nil
}

func (u *run) lock(r *Rewrite) string {
	for _, path := range r.files() {
		switch why := u.Locked(path); {
		case why != "" && path == r.Places[0].File:
			return "the file " + why
		case why != "":
			return "it must also change " + filepath.Base(path) + ", which " + why
		case !Readable(u.snapshot, path):
			return "it must also change " + filepath.Base(path) + ", which has a syntax error"
		}
	}
	return ""
}

// leave records an obstacle, and returns the rewrite to try instead. Only the first of a chain is reported.
func (u *run) leave(r *Rewrite, obstacle string) *Rewrite {
	if r.Obstacle = obstacle; !r.isFallback {
		u.unmade = append(u.unmade, Result{Rewrite: r, Status: Left, found: u.found})
	}
	return r.fallback
}
