package page_test

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/skillconform/skillconform/reports"
	"github.com/skillconform/skillconform/reports/internal/expect"
	"github.com/skillconform/skillconform/reports/internal/sample"
	"github.com/skillconform/skillconform/reports/page"
)

func render(t *testing.T, r *reports.Report) string {
	t.Helper()
	data, err := page.Render(r)
	expect.NoError(t, err)
	return string(data)
}

func TestHeadline(t *testing.T) {
	partly, stopped := sample.Core("a"), sample.Core("a")
	partly.Results[0].Verdict, stopped.Incomplete = reports.Fail, "interrupted"
	without := sample.Core("a")
	without.Hosts[0].Modes = without.Hosts[0].Modes[:1]
	sample.LeaveOut(without, "uninstall", sample.On("", "", "S7"))
	for want, r := range map[string]*reports.Report{
		"a is certified for core, auto, without uninstall": without,
		"a earned 1 of 2 certificates":                     partly,
		"All 2 hosts are certified":                        sample.Core("a", "b"),
		"The run is incomplete and certifies nothing":      stopped,
		"No scenario was run":                              sample.Core(),
	} {
		expect.Holds(t, render(t, r), "<h1>"+want+"</h1>")
	}
}

func TestAFullRunIsSmall(t *testing.T) {
	if size := len(render(t, sample.Full())); size > 300_000 {
		t.Errorf("report.html has %d bytes", size)
	}
}

func TestInChromium(t *testing.T) {
	chromium := startBrowser(t)
	r := sample.Full()
	blocked := sample.Spoil(r, reports.Blocked, sample.On("raven", "on_demand", "S8"))[1]
	full := publish(t, r)

	chromium.run("a cell opens and closes by keyboard", func(t *testing.T, b browser) {
		b.do(chromedp.Navigate(full), chromedp.Focus(chromedp.CSS(".cell.FAIL")), chromedp.KeyEvent(kb.Enter))
		expect.Holds(t, b.panel(), "raven (simulation)", "A conforming host serves", "the host takes a turn", "stopped here",
			"one heading [local/invoice-audit]", "[hub/invoice-audit]", "skillconform run --sim raven --only S2 --mode auto")
		b.do(chromedp.Click(chromedp.CSS("dialog .inside summary")))
		expect.Holds(t, b.panel(), "> audit these invoices")
		b.do(chromedp.KeyEvent(kb.Escape))
		b.await(`!document.querySelector("dialog").open && !location.hash`)
		expect.Equal(t, "focus", b.ask("document.activeElement.className"), "cell FAIL")
		expect.Equal(t, "files loaded", b.ask(`performance.getEntriesByType("resource").length`), "0")
	})
	chromium.run("a link opens its result", func(t *testing.T, b browser) {
		b.do(chromedp.Navigate(full + "#" + blocked.Key().ID()))
		expect.Holds(t, b.panel(), "start Docker", "--only S8 --mode on_demand")
		expect.Holds(t, b.ask("document.activeElement.innerText"), blocked.Scenario)
	})
	chromium.run("a link from another run says so", func(t *testing.T, b browser) {
		b.do(chromedp.Navigate(full + "#s99-gone"))
		expect.Holds(t, b.panel(), "No such result")
	})
	chromium.run("a withheld certificate opens to its causes", func(t *testing.T, b browser) {
		b.do(chromedp.Navigate(full), chromedp.Click(chromedp.CSS(".award a")))
		expect.Holds(t, b.panel(), "Withheld: core, on_demand", "the model never called skill_search", "PASS with no model")
	})
	chromium.run("filters", func(t *testing.T, b browser) {
		b.do(chromedp.Navigate(full))
		b.choose("verdict", "FAIL")
		expect.Equal(t, "cells that fail", b.visible(".cell"), "3")
		b.choose("host", "raven")
		expect.Equal(t, "cells of raven", b.visible(".cell"), "2")
		expect.Equal(t, "problems of raven", b.visible("#problems details"), "4")
		b.choose("profile", "files")
		expect.Holds(t, b.ask("document.body.innerText"), "Nothing matches")
		b.choose("verdict", "All verdicts")
		expect.Equal(t, "cells of a folded profile", b.visible(".cell"), "8")
	})
	chromium.run("a phone needs no sideways scrolling, and no colour", func(t *testing.T, b browser) {
		b.do(chromedp.EmulateViewport(375, 700), chromedp.Navigate(full))
		expect.Equal(t, "too wide", b.ask(`[...document.querySelectorAll("html, .scroll")].filter(e => e.scrollWidth > e.clientWidth).length`), "0")
		expect.Equal(t, "signs", b.ask(`new Set([...document.querySelectorAll(".cell .verdict")].map(e => getComputedStyle(e, "::before").content)).size`), "5")
	})
	chromium.run("dark on screen, and light and unfolded on paper", func(t *testing.T, b browser) {
		const background = "getComputedStyle(document.body).backgroundColor"
		b.do(chromedp.Navigate(full))
		b.emulate("screen", "dark")
		expect.Equal(t, "on screen", b.ask(background), "rgb(15, 18, 23)")
		b.emulate("print", "dark")
		expect.Equal(t, "on paper", b.ask(background), "rgb(255, 255, 255)")
		expect.Equal(t, "rows on paper", b.visible("#requirements tbody tr"), "71")
	})
	chromium.run("text from a host stays text", func(t *testing.T, b browser) {
		b.do(chromedp.EmulateViewport(375, 700), chromedp.Navigate(publish(t, sample.Poisoned())))
		expect.Equal(t, "page too wide", b.ask("document.documentElement.scrollWidth > innerWidth"), "false")
		b.do(chromedp.Click(chromedp.CSS(".cell.FAIL")))
		for _, text := range []string{b.panel(), b.ask("document.querySelector('main').innerText")} {
			expect.Holds(t, text, `</script><img src=x onerror=alert(1)>]]>\x1b[2J`)
			expect.Lacks(t, text, "\u202e")
		}
		expect.Equal(t, "elements made", b.ask(`document.querySelectorAll("img, script").length`), "1")
	})
}
