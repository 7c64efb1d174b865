package fix

import (
	"cmp"
	"fmt"
	"slices"

	"heat-ls/internal/discover"
	"heat-ls/internal/files"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/workspace"
)

// threadings offers, on a parameter's name, to let the root's user set it.
func threadings(site *meaning.Site, onKey bool) []proposal {
	word := site.Key()
	if !onKey || word.Kind != meaning.Parameter || !word.Defines {
		return nil
	}
	file := site.File
	// Its callers would need a copy of a secret default.
	if p := file.Template.Parameters.Get(word.Name); p == nil || hasSecretDefault(file.Snapshot, file.Template, p) {
		return nil
	}
	p := proposal{title: fmt.Sprintf("Thread %q up through the callers", word.Name), kind: Rewrite, make: func(c *change) {
		def := c.definitionOf(file.Template, word.Name)
		if !def.hidden && slices.ContainsFunc(sourcesOf(c.ctx, c.Base, file.Path, word.Name), definition.isHidden) {
			keys := file.Template.Dialect.ParameterKeys
			c.Put(site.Place().Key(cmp.Or(keys.Name(template.RoleHidden), keys.Name(template.RoleNoEcho))), edit.Literal("true"), keys.Names()...)
		}
		c.thread(file.Path, word.Name, def)
	}}
	if slices.ContainsFunc(lacking(file.Snapshot, file.Path, word.Name), func(call discover.Call) bool {
		return takenAbove(file.Snapshot, call.File, word.Name)
	}) {
		p.caveat = "a caller has this name already, and its value is passed"
	}
	return []proposal{p}
}

// lacking lists the calls of a template that do not pass a parameter.
func lacking(snapshot *workspace.Snapshot, path, name string) []discover.Call {
	return lists.Filter(snapshot.Discovery().Callers(path), func(call discover.Call) bool {
		return snapshot.Doc(call.File).Node(call.Properties.Path).Entry(name) == nil
	})
}

// takenAbove reports whether a template, or one that nests it, has a parameter or a resource of that name.
func takenAbove(snapshot *workspace.Snapshot, path, name string) bool {
	above := lists.Reach([]string{path}, func(path string) []string { return callersOf(snapshot, path) })
	return slices.ContainsFunc(above, func(path string) bool {
		t := snapshot.File(path).Template()
		return t.Parameters.Get(name) != nil || t.Resources.Get(name) != nil
	})
}

func callersOf(snapshot *workspace.Snapshot, path string) []string {
	return lists.Map(snapshot.Discovery().Callers(path), func(call discover.Call) string { return call.File })
}

func (c *change) declareAndThread(path, name string, def definition) {
	def.hidden = def.hidden || slices.ContainsFunc(sourcesOf(c.ctx, c.Base, path, name), definition.isHidden)
	c.declare(path, name, def)
	c.thread(path, name, def)
}

// thread makes each caller of a template pass it a parameter. One that cannot is
// left to the default, and without a default the change fails.
func (c *change) thread(path, name string, def definition) {
	for _, call := range c.Base.Discovery().Callers(path) {
		if c.Err != nil {
			return
		}
		if c.Doc(call.File).Node(call.Properties.Path).Entry(name) != nil {
			continue
		}
		caller := c.open(call.File)
		// The other targets of a registry name would refuse the property.
		fits := c.Base.Kind(call.File) == files.Template && !slices.ContainsFunc(c.Base.Discovery().Callees(call), func(callee string) bool {
			return c.Base.Kind(callee) == files.Template && !c.declares(callee, name)
		})
		switch {
		case fits && !isComputed(caller.At(call.Properties.Path)):
			c.threadInto(caller, call.Properties, name, def)
		case def.fallback == nil:
			c.Err = errUnfit
		}
	}
}

// isComputed reports whether a site is a call, or lies where a call gives its map.
func isComputed(site *meaning.Site) bool {
	return site.Function != nil || site.Node == nil && site.Role != template.RoleProperties && site.Parent != nil && isComputed(site.Parent)
}

// threadInto passes a caller's parameter in a map of properties. If the caller has
// none of that name, it is declared and threaded on.
func (c *change) threadInto(caller *meaning.File, properties syntax.Place, name string, def definition) {
	c.pass(caller, properties.Key(name), name)
	if !c.declares(caller.Path, name) {
		c.declareAndThread(caller.Path, name, def)
	}
}
