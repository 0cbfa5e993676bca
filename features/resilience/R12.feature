@R12
Feature: A bad bundle is refused

  Scenario Outline: The new bundle <flaw>
    Given the host has installed "invoice-audit" with the version "1.0.0"
    And the host's catalogue publishes a version of "invoice-audit" whose bundle <flaw>
    When the host tries to update "invoice-audit"
    Then the old version of "invoice-audit" is installed, byte for byte
    And no file of the bundle has left its folder
    And the host serves the old version of "invoice-audit"

    Examples:
      | flaw                       |
      | has no SKILL.md            |
      | has a path that climbs out |
      | has an absolute path       |
      | has a link that leads out  |
      | unpacks to 320 MiB         |
