@S1
Feature: A skill from a catalogue is kept

  @live
  Scenario: A wrapped bundle is kept with a marker
    Given the host's catalogue offers "invoice-audit"
    When the host is asked about "invoice-audit"
    Then "invoice-audit" is installed whole, with a marker

  Scenario: A flat bundle is kept with a marker
    Given the host's catalogue offers "invoice-audit" with a flat bundle
    When the host is asked about "invoice-audit"
    Then "invoice-audit" is installed whole, with a marker
