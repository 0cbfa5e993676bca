package page_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/internal/expect"
	"github.com/skillconform/skillconform/reports/page"
)

// browser is a headless Chromium with one tab.
type browser struct {
	t   *testing.T
	ctx context.Context
}

func startBrowser(t *testing.T) browser {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatalf("CI must have Chromium: %v", err)
	}
	if err != nil {
		t.Skipf("install chromium to test report.html: %v", err)
	}
	home := t.TempDir()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.WSURLReadTimeout(time.Minute),
		chromedp.NoSandbox, // containers lack the namespaces, and the only pages are the test's own
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"),
		chromedp.Env("HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home))
	ctx, stopClock := context.WithTimeout(context.Background(), 3*time.Minute)
	ctx, stopProcess := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() {
		_ = chromedp.Cancel(ctx) // waits for Chromium to exit, so that its home can be removed
		closeTab()
		stopProcess()
		stopClock()
	})
	b := browser{t, ctx}
	b.do()
	return b
}

// run is a subtest that starts at the size of a desktop.
func (b browser) run(name string, test func(*testing.T, browser)) {
	b.t.Run(name, func(t *testing.T) {
		sub := browser{t, b.ctx}
		sub.do(chromedp.Navigate("about:blank"), chromedp.EmulateViewport(1280, 900))
		sub.emulate("screen", "light")
		test(t, sub)
	})
}

func (b browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	expect.NoError(b.t, chromedp.Do(b.ctx, steps...))
}

func (b browser) emulate(media, scheme string) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Media: media, Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
	expect.NoError(b.t, err)
}

// ask returns the value of a JavaScript expression as text.
func (b browser) ask(expression string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	expect.NoError(b.t, err)
	return value
}

// await waits until a JavaScript expression is true, checking at each frame.
func (b browser) await(expression string) {
	b.t.Helper()
	_, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool](
		"new Promise(done => { const check = () => ("+expression+") ? done(true) : requestAnimationFrame(check); check(); })", chromedp.EvalAwaitPromise))
	expect.NoError(b.t, err)
}

// panel waits for the panel to open and returns its visible text.
func (b browser) panel() string {
	b.t.Helper()
	b.await(`document.querySelector("dialog").open`)
	return b.ask(`document.querySelector("dialog").innerText`)
}

// visible counts the elements that match a selector and can be seen.
func (b browser) visible(selector string) string {
	b.t.Helper()
	return b.ask("[...document.querySelectorAll(`" + selector + "`)].filter(e => e.checkVisibility({visibilityProperty: true})).length")
}

func (b browser) choose(filter, option string) {
	b.t.Helper()
	b.ask(`(select => { select.selectedIndex = [...select.options].findIndex(o => o.text === "` + option +
		`"); select.dispatchEvent(new Event("change", {bubbles: true})); })(document.querySelector("select[name=` + filter + `]"))`)
}

func publish(t *testing.T, r *reports.Report) (url string) {
	t.Helper()
	data, err := page.Render(r)
	expect.NoError(t, err)
	path := filepath.Join(t.TempDir(), "report.html")
	expect.NoError(t, os.WriteFile(path, data, 0o600))
	return "file://" + path
}
