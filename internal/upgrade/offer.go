package upgrade

import (
	"context"
	"slices"

	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
)

// Offer is a proved rewrite for the user to choose.
type Offer struct {
	Result
	Edits edit.Set
}

// At returns the rewrites of the old word at an offset, whatever their impact.
func At(ctx context.Context, snapshot *workspace.Snapshot, path string, offset int) ([]Offer, error) {
	if !Readable(snapshot, path) {
		return nil, nil
	}
	f := open(ctx, snapshot, path)
	word, ok := f.WordAt(offset)
	if !ok || word.Site.Parent == nil {
		return nil, nil
	}
	f.focus = []*meaning.Site{word.Site, word.Site.Parent}
	locked := func(other string) string {
		if other == path {
			return ""
		}
		return snapshot.Protected(other)
	}
	var offers []Offer
	for _, find := range finders {
		for _, r := range find(f) {
			if !slices.ContainsFunc(r.Places, func(place syntax.Place) bool { return place.File == path && f.Doc.Range(place).Touches(offset) }) {
				continue
			}
			u := &run{ctx: ctx, Options: Options{Replace: true, Locked: locked}, snapshot: snapshot, found: snapshot}
			if err := u.settle([]*Rewrite{r}, false); err != nil {
				return nil, err
			}
			for _, made := range u.made {
				offer := Offer{made, edit.Set{}}
				for _, changed := range made.files() {
					offer.Edits.Add(changed, edit.Between(snapshot.File(changed).Text, u.snapshot.File(changed).Text)...)
				}
				offers = append(offers, offer)
			}
		}
	}
	return offers, nil
}
