package meaning

import (
	"cmp"
	"slices"

	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
)

func (s *Site) expectExpression(inCondition bool) {
	language := s.dialect().Language
	s.Functions, s.InCondition, s.Function = language.Values, inCondition, nil
	if inCondition {
		s.Functions = language.Conditions
	}
	if s.Functions == nil {
		s.Functions = functions.Table{} // a version without conditions
	}
	if s.Node != nil {
		s.Function = cmp.Or(s.Functions.Called(s.Node), language.Values.Called(s.Node))
	}
}

// expectCondition allows a condition's name or a call of a condition function.
func (s *Site) expectCondition() {
	s.expectExpression(true)
	s.expectScalar(Condition)
}

func (s *Site) enterExpression(child *Site) {
	child.expectExpression(s.InCondition)
	switch {
	case s.Function != nil && !child.Path.IsIndex() && child.name() == s.Function.Name:
		child.keyKind, child.Call = Function, s
		child.expectArgument(s)
	case s.enter != nil:
		s.enter(child)
	}
}

// expectArgument describes the argument of a call.
func (s *Site) expectArgument(call *Site) {
	switch f := call.Function; f.Role {
	case functions.ReadsParameter:
		s.expectPath(Parameter, ParameterKey)
		s.Shape, s.valueKind = AnyShape, Parameter
	case functions.ReadsResource:
		s.expectScalar(Resource)
	case functions.ReadsEither:
		s.expectScalar(Parameter)
		if s.File.Template.Resources.Get(s.Value().Name) != nil {
			s.expectScalar(Resource)
		}
	case functions.ReadsAttribute:
		s.expectPath(Resource, Attribute)
	case functions.ReadsMapping:
		s.expectPath(Mapping, MappingKey)
	case functions.ReadsFile:
		s.expectScalar(FileName)
	case functions.Chooses:
		s.expectList(func(item *Site) {
			if item.Path.Index == 0 {
				item.expectCondition()
			} else {
				item.standIn(call)
			}
		})
	case functions.JoinsConditions:
		s.expectOneOrMore((*Site).expectCondition)
	default:
		s.expectOperands(call)
	}
}

// expectOperands describes the argument of a function that names nothing.
func (s *Site) expectOperands(call *Site) {
	switch f := call.Function; {
	case slices.Contains([]string{"map_merge", "list_concat", "list_concat_unique"}, f.Name):
		s.expectList(func(item *Site) { item.standIn(call) })
	case len(f.Choices) > 0:
		s.expectChoice(f.Choices...)
	case len(f.Keys) > 0:
		s.expectMap(Argument, func(part *Site) {
			if f.Name == "repeat" && part.name() == "template" {
				part.expectSchema(call.Owner, itemSchema(call.Schema), call.PropertyPath)
				if keys := call.Item(0).CloudKeys; keys != nil {
					part.expectCloudConfig(keys)
				}
			}
		})
	}
}

// standIn expects of a part of a call what is expected of the call's result.
func (s *Site) standIn(call *Site) {
	s.Shape, s.Keys, s.Choices, s.Subject, s.Steps = call.Shape, call.Keys, call.Choices, call.Subject, call.Steps
	s.Owner, s.Schema, s.PropertyPath = call.Owner, call.Schema, call.PropertyPath
	s.Properties, s.PropertiesOf, s.CloudKeys = call.Properties, call.PropertiesOf, call.CloudKeys
	s.valueKind, s.enter = call.valueKind, call.enter
}

// expectPath describes a list of a name and the steps into what it names.
func (s *Site) expectPath(subject, step Kind) {
	s.expectList(func(item *Site) {
		index := item.Path.Index
		if index == 0 {
			item.expectScalar(subject)
			return
		}
		item.expectScalar(step)
		if s.Node.Is(syntax.List) && index <= len(s.Node.Items()) {
			item.Subject = s.Node.Items()[0].Text
			for _, before := range s.Node.Items()[1:index] {
				item.Steps = append(item.Steps, before.Text)
			}
		}
	})
}
