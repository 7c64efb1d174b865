package lsp

// progressStep is the number of percentage points between two reports.
const progressStep = 5

// startProgress shows progress if the client can. The work never waits for the
// client. Report takes the share that is done, one call at a time.
func (s *server) startProgress(token, title string) (report func(share float64), end func()) {
	if !s.client.supports("window.workDoneProgress") {
		return func(float64) {}, func() {}
	}
	percentages := make(chan int, 100/progressStep)
	s.background("progress", func() {
		if !s.call("window/workDoneProgress/create", map[string]any{"token": token}, nil) {
			return
		}
		send := func(value map[string]any) { s.notify("$/progress", map[string]any{"token": token, "value": value}) }
		send(map[string]any{"kind": "begin", "title": title, "percentage": 0})
		for percentage := range percentages {
			send(map[string]any{"kind": "report", "percentage": percentage})
		}
		send(map[string]any{"kind": "end"})
	})
	last := 0
	report = func(share float64) {
		if percentage := min(int(share*100), 100); percentage >= last+progressStep {
			last = percentage
			percentages <- percentage
		}
	}
	return report, func() { close(percentages) }
}
