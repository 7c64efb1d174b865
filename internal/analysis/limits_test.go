package analysis_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/analysis"
)

// lateMistake is a resource that has to be checked whatever came before it.
const (
	lateMistake = "  late: {type: OS::Heat::RandomString, properties: {length: 0}}\n"
	lateFinding = "error out-of-range main.yaml resources.late.properties.length"
)

func (p *project) wantLimit(number int) {
	p.tb.Helper()
	if found := p.check(); !slices.Contains(found, lateFinding) {
		p.tb.Errorf("the rest was not checked: %q", found)
	}
	for _, d := range p.mistakes() {
		if d.Code == "checker-limit" && strings.Contains(d.Text().String(), fmt.Sprint(number)) {
			return
		}
	}
	p.tb.Errorf("no finding names the limit %d", number)
}

func TestHugeGroups(t *testing.T) {
	files := group(2_000_000_000, "192.0.2.1")
	files["main.yaml"] += lateMistake + "outputs:\n  all: {value: {get_attr: [nics, refs]}}\n"
	p := newProject(t, files)
	p.want(lateFinding, "warning heat-limit main.yaml heat_template_version")

	p.edit("main.yaml", "192.0.2.1", "2001:db8::%index%")
	p.wantLimit(analysis.MaxMembers)
}

// fanOut returns a stack in which every one of width^levels nested stacks has its own inputs.
func fanOut(width, levels int) map[string]string {
	files := map[string]string{}
	name := "main.yaml"
	for level := range levels + 1 {
		next := fmt.Sprintf("level%d.yaml", level+1)
		files[name] = header + "parameters:\n  route: {type: string, default: x}\nresources:\n"
		if level < levels {
			files[name] += lines(width, "  r%[1]d: {type: "+next+", properties: {route: {list_join: [., [{get_param: route}, n%[1]d]]}}}")
		}
		name = next
	}
	return files
}

func TestFortyChildrenOnFiveLevels(t *testing.T) {
	files := fanOut(40, 5)
	files["main.yaml"] += lateMistake
	newProject(t, files).wantLimit(analysis.MaxNestedStacks)
}

func TestRecursionWithChangingInputs(t *testing.T) {
	files := fanOut(2, 1)
	files["main.yaml"] = strings.ReplaceAll(files["main.yaml"], "level1.yaml", "main.yaml") + lateMistake
	p := newProject(t, files)
	p.wantLimit(analysis.MaxNesting)
}

func TestHeatsDepth(t *testing.T) {
	newProject(t, nest(6)).want()
	newProject(t, nest(7)).want("warning heat-limit main.yaml resources.inner.type")
}

func TestHeatsFileSize(t *testing.T) {
	newProject(t, map[string]string{
		"main.yaml": header + "outputs:\n  text: {value: {get_file: big.txt}}\n",
		"big.txt":   strings.Repeat("x", 600<<10),
	}).want("warning heat-limit main.yaml outputs.text.value.get_file")
}

func chain(length int) map[string]string {
	return map[string]string{"main.yaml": header + "resources:\n" +
		lines(length, "  v%[1]d: {type: OS::Heat::Value, properties: {value: {get_attr: [v%[2]d, value]}}}") +
		fmt.Sprintf("  v%d: {type: OS::Heat::Value, properties: {value: 1}}\n", length)}
}

func TestALongLoopIsOneFinding(t *testing.T) {
	p := newProject(t, chain(900))
	p.want()
	p.edit("main.yaml", "value: 1}", "value: {get_attr: [v0, value]}}")
	p.want("error dependency-cycle main.yaml resources.v0.properties.value.get_attr.0")
}

// BenchmarkScale shows that ten times the work costs about ten times the time and memory.
func BenchmarkScale(b *testing.B) {
	shapes := []struct {
		name  string
		files func(int) map[string]string
	}{
		{"resources", func(n int) map[string]string { return map[string]string{"main.yaml": wideTemplate(n)} }},
		{"chain", chain},
		{"members", func(n int) map[string]string { return group(n, "2001:db8::%index%") }},
		{"files", func(n int) map[string]string {
			files := map[string]string{"main.yaml": header + "resources:\n" + lines(n, "  r%[1]d: {type: p%[1]d.yaml, properties: {address: 192.0.2.1}}")}
			for i := range n {
				files[fmt.Sprintf("p%d.yaml", i)] = portTemplate
			}
			return files
		}},
	}
	for _, shape := range shapes {
		for _, n := range []int{200, 2000} {
			files := shape.files(n)
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					newProject(b, files).check()
				}
			})
		}
	}
}

func TestCostlyValuesDoNotAddUp(t *testing.T) {
	text := header + "parameters:\n  text: {type: string, default: " + strings.Repeat("x", 2000) + "}\nresources:\n" +
		lines(100, "  r%[1]d: {type: OS::Heat::Value, properties: {value: {str_replace: {template: {get_param: text}, params: {x: {get_param: text}}}}}}")
	p := newProject(t, map[string]string{"main.yaml": text + lateMistake})
	p.wantLimit(analysis.MaxWork)

	// What was refused is evaluated once there is room for it.
	p.edit("main.yaml", "default: "+strings.Repeat("x", 2000), "default: x")
	p.want(lateFinding)
}

func TestEndlessQueriesDoNotAddUp(t *testing.T) {
	text := header + "resources:\n" + lines(500, "  r%[1]d: {type: OS::Heat::Value, properties: {value: {yaql: {expression: range(100000000000%[1]d).sum(), data: 1}}}}")
	newProject(t, map[string]string{"main.yaml": text + lateMistake}).wantLimit(analysis.MaxWork)
}

// Past the limit the value is unknown, and doubles again.
func TestValuesThatShareUnknownPartsAreNotCopied(t *testing.T) {
	text := header + "resources:\n  r0: {type: OS::Heat::Value, properties: {value: [{get_param: OS::stack_name}]}}\n"
	for i := range 60 {
		text += fmt.Sprintf("  r%d: {type: OS::Heat::Value, properties: {value: [{get_attr: [r%d, value]}, {get_attr: [r%[2]d, value]}]}}\n", i+1, i)
	}
	if allocations := testing.AllocsPerRun(1, func() { newProject(t, map[string]string{"main.yaml": text}).check() }); allocations > 100_000 {
		t.Errorf("the check made %.0f allocations", allocations)
	}
}
