package analysis

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"heat-ls/internal/analysis/properties"
	"heat-ls/internal/diag"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// call is one use of a template, as its caller sees it.
type call struct {
	request
	resource string
	// place is where the template is named.
	place syntax.Place
	// levels counts the stacks from the caller down to the template's own.
	levels int
	// sure says that the known values make the call, and dormant that they switch it off.
	sure, dormant bool
}

func (e *evaluation) callTemplate(def definition, t *target, view properties.View) *call {
	var inputs value.MapBuilder
	for _, name := range t.typ.Properties.Names() {
		switch {
		case view.Given(name):
			v := view.Get(name)
			if t.typ.Properties[name].Type == value.ListProperty {
				v = e.passList(def, name, v)
			}
			inputs.Set(name, v.Anonymous().Marked(e.secrecy))
		case def.partial || def.properties.IsUnknown():
			inputs.Set(name, value.NewUnknown(value.Any))
		}
	}
	return e.addCall(def, request{file: t.file, registry: def.registry.ForChild(def.name, t.resolution), inputs: inputs.Map()}, def.levels+1)
}

func (e *evaluation) addCall(def definition, req request, levels int) *call {
	if def.mode != properties.Strict {
		req.role = asPreview
		// Without a placeholder among the inputs, the strict pass has seen it all.
		if slices.ContainsFunc(e.unit.calls, func(c *call) bool { return c.file == req.file && c.inputs.Hash() == req.inputs.Hash() }) {
			return nil
		}
	}
	c := &call{request: req, resource: e.unit.id.name, place: def.typeName.Place(def.owner), levels: levels, sure: def.sure, dormant: e.blind}
	e.unit.calls = append(e.unit.calls, c)
	return c
}

// passList does what Heat does to a list on its way down: it joins the items with commas.
func (e *evaluation) passList(def definition, name string, list value.Value) value.Value {
	if !list.Is(value.List) || list.Len() == 0 {
		return list
	}
	rejoined := func() value.Value {
		return value.NewUnknown(value.List).Like(list).From(list.Origin().With(value.Detail{Of: new(list)}))
	}
	if list.Index(0).MayBe(value.Map) {
		return rejoined() // flattened into .member.N.key=value items
	}
	texts, intact := make([]string, list.Len()), true
	for i, item := range list.Items() {
		if !item.MayBe(value.String | value.Null) {
			e.report(diag.New(diag.WrongType, item.Place(def.place),
				"Heat joins the list %q with commas for the nested template, so its items must be strings, not %s",
				name, item.Possible().Phrase()).BlamingKind(item).Repairing(diag.Repair{Action: diag.Quote}))
			return value.NewFailed()
		}
		texts[i] = item.Str()
		intact = intact && texts[i] != "" && !strings.Contains(texts[i], ",")
	}
	switch {
	case intact:
		return list
	case !list.Known():
		return rejoined()
	default:
		return value.NewString(strings.Join(texts, ",")).Like(list)
	}
}

// callRemoteStack follows an OS::Heat::Stack whose template comes straight from a file.
// That stack is a root of its own, so its parameters are not properties.
func (e *evaluation) callRemoteStack(def definition, text, given value.Value) *call {
	reference, ok := strings.CutPrefix(text.Symbol(), templateSymbol)
	if !ok || def.mode != properties.Strict {
		return nil
	}
	t := e.ask(query{kind: askTemplateFile, name: reference}).target
	if t.typ == nil {
		return nil
	}
	var inputs value.MapBuilder
	for _, name := range t.typ.Properties.Names() {
		v, ok := given.Get(name)
		switch {
		case given.IsUnknown():
			inputs.Set(name, value.NewUnknown(value.Any))
		case ok:
			inputs.Set(name, v.Anonymous().Marked(e.secrecy))
		case t.typ.Properties[name].Required && !def.partial:
			f := finding{Diagnostic: diag.New(diag.MissingParameter, def.owner, "%s needs the parameter %q", t.label, name)}
			f.Repair.Names = []string{name}
			if !e.chosen {
				f = f.doubting(fromDefaults)
			}
			e.add(f)
		}
	}
	for name, v := range given.Entries() {
		if t.typ.Properties[name] == nil && !t.partial && given.Marks()&value.Hidden == 0 {
			e.report(diag.New(diag.UndefinedParameter, v.Place(def.place).AsKey(), "%s has no parameter %q", t.label, name).
				Suggesting(name, t.typ.Properties.Names()).BlamingKey(v).
				Repairing(diag.Repair{Action: diag.DeclareParameter, Text: name, File: t.file}))
		}
	}
	def.typeName = text
	return e.addCall(def, request{file: t.file, role: asRemote, registry: def.registry, inputs: inputs.Map()}, 0)
}

// frame is an instance that is being built.
type frame struct {
	key instanceKey
	*call
}

// instantiate returns the instance that a call selects, or says why the call is not followed.
func (r *run) instantiate(c *call) (*instance, *diag.Diagnostic) {
	s := r.setting
	key := instanceKey{r.lineageOf(c.request), s.hash, c.registry.Hash(), c.inputs.Hash()}
	if in := r.instances[key]; in != nil {
		return in, nil
	}
	if at := slices.IndexFunc(r.nesting, func(f frame) bool { return f.key == key }); at >= 0 {
		return nil, r.recursion(c, r.nesting[at:])
	}
	if limit := r.exhausted(); limit != "" {
		return nil, new(limitReached(c.place, "heat-ls follows at most %s, so this template and others after it are not checked", limit))
	}

	r.nesting = append(r.nesting, frame{key, c})
	in := r.cache.instances.get(key)
	if in != nil && r.stillHolds(in) {
		r.units += len(in.units)
		r.work += in.work
	} else {
		in = r.rebuild(c.request, key, in)
	}
	r.nesting = r.nesting[:len(r.nesting)-1]
	r.instances[key] = in
	return in, nil
}

func (r *run) lineageOf(req request) lineage {
	l := lineage{file: req.file, catalog: r.setting.catalog, role: req.role, chosen: r.setting.chosen}
	if r.files.File(req.file).Outside {
		l.secrecy = value.Hidden
	}
	return l
}

func (r *run) rebuild(req request, key instanceKey, stale *instance) *instance {
	if req.role == asPreview {
		r.cache.previews.Add(1)
	} else {
		r.cache.strict.Add(1)
	}
	if stale == nil {
		stale = r.cache.latest.get(key.lineage)
	}
	in := r.build(req, key.lineage, stale)
	if in != nil {
		r.cache.instances.put(key, in)
		r.cache.latest.put(key.lineage, in)
	}
	return in
}

func (r *run) stillHolds(in *instance) bool {
	if in.cut {
		return false
	}
	for s, fingerprint := range in.sources {
		if r.files.File(s.path).Fingerprint(s.parsed) != fingerprint {
			return false
		}
	}
	for _, c := range in.children {
		if now, _ := r.instantiate(c.call); now != c.instance {
			return false
		}
	}
	return true
}

// exhausted names the limit that stops further nesting, or returns "".
func (r *run) exhausted() string {
	switch {
	case len(r.nesting) > MaxNesting:
		return fmt.Sprintf("%d levels of nesting", MaxNesting)
	case len(r.instances) >= MaxNestedStacks:
		return fmt.Sprintf("%d distinct nested stacks", MaxNestedStacks)
	case r.units >= MaxUnits:
		return fmt.Sprintf("%d definitions in the nested stacks of one root", MaxUnits)
	}
	return ""
}

// recursion reports a template that is nested in itself with the same inputs, unless
// some condition on the way may stop it.
func (r *run) recursion(c *call, loop []frame) *diag.Diagnostic {
	if !c.sure || c.role == asPreview || r.endless[c.file] || slices.ContainsFunc(loop[1:], func(f frame) bool { return !f.sure }) {
		return nil
	}
	names := lists.Map(loop, func(f frame) string { return filepath.Base(f.file) })
	return new(diag.New(diag.RecursiveTemplate, c.place, "the template includes itself without end: %s -> %s", strings.Join(names, " -> "), names[0]))
}

// child returns the instance of a call, or nil if the call is not followed.
func (b *builder) child(c *call) *instance {
	in, known := b.childOf[c]
	if known || b.finished {
		return in
	}
	in, refusal := b.run.instantiate(c)
	b.childOf[c] = in
	if in != nil {
		b.children = append(b.children, child{c, in})
	}
	b.cut = b.cut || in == nil || in.cut
	if refusal != nil {
		b.findings = append(b.findings, finding{Diagnostic: *refusal})
	}
	return in
}

// liftChildren takes each child's open findings one hop further.
func (b *builder) liftChildren() {
	type course struct {
		findingKey
		isError bool
		detail  string
	}
	seen := map[course]bool{}
	for _, c := range b.children {
		for _, f := range c.instance.open {
			if f.output != "" && !b.outputsRead[outputOf{c.call, f.output}] {
				f = f.doubting(diag.Because("no caller reads this output"))
			}
			f.output = ""
			if c.role == asPreview && b.role != asPreview {
				f.Note = placeholderNote
				f.Diagnostic = f.Relating(c.place, "nested here, with inputs from other resources")
			}
			f = b.lift(c.call, f).switchedOff(c.dormant)
			// Members that fail alike would multiply at each level.
			key := course{findingKey: f.placeKey(), isError: f.IsError()}
			if f.input != nil {
				key.detail = f.input.name + f.input.steps.String()
			}
			if f.diagnostic().Scope == diag.PerMessage {
				key.detail += f.Message.String()
			}
			if !seen[key] {
				seen[key] = true
				b.keep(f)
			}
		}
	}
}
