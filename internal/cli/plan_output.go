package cli

import (
	"strings"

	"heat-ls/internal/lists"
	"heat-ls/internal/plan"
	"heat-ls/internal/plan/show"
)

func (s *session) printPlans(plans []*plan.Plan, format, color string) error {
	switch format {
	case "json":
		return s.printJSON(lists.Map(plans, s.planJSON))
	case "markdown":
		s.printf("%s", visibleLines(show.Markdown(plans, s.relative)))
	case "github":
		s.annotatePlans(plans)
	default:
		colors, styles := s.palette(color), map[show.Tone]string{show.Quiet: faint, show.Heading: bold, show.Caution: "33", show.Danger: "31"}
		for _, line := range show.Text(plans, s.relative) {
			s.printf("%s\n", colors.paint(styles[line.Tone], visible(line.Text)))
		}
	}
	return nil
}

// annotatePlans puts one annotation on each edit, with all that it causes, gravest first.
func (s *session) annotatePlans(plans []*plan.Plan) {
	name := show.Namer(s.relative)
	annotate := func(command string, p *plan.Plan, at plan.Spot, title, message string) {
		if at.File == "" || at.Earlier {
			at = plan.Spot{File: p.Root, Line: 1}
		}
		s.printf("::%s file=%s,line=%d,title=%s::%s\n", command, visible(githubProperty.Replace(s.relative(at.File))), at.Line,
			visible(githubProperty.Replace(name.Stack(p)+": "+title)), githubData.Replace(message))
	}
	for _, p := range plans {
		for _, reason := range p.Errors {
			if p.Verdict == plan.Refused {
				annotate("error", p, reason.At, "Heat refuses the update", visible(reason.Message))
			} else {
				annotate("warning", p, reason.At, "the update breaks an output", visible(reason.Message))
			}
		}
		for _, cause := range show.ByCause(p.Resources) {
			command, lines := "notice", []string{}
			for _, e := range show.Fold(cause.Changes) {
				if lines = append(lines, visible(e.Sentence(cause.At))); e.Action == plan.Fail || e.Harm() == plan.LosesData && !e.Disposable {
					command = "error"
				} else if command == "notice" && show.SectionOf(e.Change) < show.Updates {
					command = "warning"
				}
			}
			annotate(command, p, cause.At, show.Summary(cause.Changes), strings.Join(lines, "\n"))
		}
	}
}

type reasonJSON struct {
	Property string   `json:"property,omitempty"`
	File     string   `json:"file,omitempty"`
	Line     int      `json:"line,omitempty"`
	Earlier  bool     `json:"earlier,omitempty"`
	Message  string   `json:"message"`
	Through  []string `json:"through,omitempty"`
}

type changeJSON struct {
	Address    string       `json:"address"`
	Type       string       `json:"type"`
	Action     string       `json:"action"`
	Certain    bool         `json:"certain"`
	AtWorst    string       `json:"at_worst,omitempty"`
	RefusedBy  string       `json:"refused_by,omitempty"`
	LosesData  bool         `json:"loses_data"`
	Disposable bool         `json:"disposable,omitempty"`
	Effects    []string     `json:"effects,omitempty"`
	MovedTo    string       `json:"moved_to,omitempty"`
	Advice     string       `json:"advice,omitempty"`
	Reasons    []reasonJSON `json:"reasons"`
}

type planJSON struct {
	stackJSON
	Presence       plan.Presence `json:"presence"`
	Verdict        plan.Verdict  `json:"verdict"`
	Certain        bool          `json:"certain"`
	RefusedBy      string        `json:"refused_by,omitempty"`
	Reasons        []reasonJSON  `json:"reasons,omitempty"`
	Resources      []changeJSON  `json:"resources"`
	GoneParameters []string      `json:"gone_parameters,omitempty"`
	GoneOutputs    []string      `json:"gone_outputs,omitempty"`
	Unseen         []string      `json:"unseen,omitempty"`
}

func (s *session) planJSON(p *plan.Plan) planJSON {
	return planJSON{
		stackJSON: s.stackJSON(p.Root, p.Variant, p.Environments), Presence: p.Presence, Verdict: p.Verdict, Certain: p.Certain, RefusedBy: p.RefusedBy,
		Reasons: lists.Map(p.Errors, s.reasonJSON), Resources: lists.Map(p.Resources, s.changeJSON), GoneParameters: p.GoneParameters, GoneOutputs: p.GoneOutputs, Unseen: p.Unseen,
	}
}

func (s *session) changeJSON(c *plan.Change) changeJSON {
	change := changeJSON{
		Address: c.Address, Type: c.Type, Action: c.Action.String(), Certain: c.Certain, RefusedBy: c.RefusedBy,
		LosesData: c.Harm() == plan.LosesData, MovedTo: c.MovedTo, Advice: c.Advice, Reasons: lists.Map(c.Reasons, s.reasonJSON),
	}
	if change.Disposable = change.LosesData && c.Disposable; !c.Certain {
		change.AtWorst = c.AtWorst.String()
	}
	for _, effect := range c.Effects {
		change.Effects = append(change.Effects, effect.Text(1))
	}
	return change
}

func (s *session) reasonJSON(r plan.Reason) reasonJSON {
	reason := reasonJSON{Property: r.Property, Line: r.At.Line, Earlier: r.At.Earlier, Message: r.Message, Through: r.Through}
	if r.At.File != "" {
		reason.File = s.relative(r.At.File)
	}
	return reason
}
