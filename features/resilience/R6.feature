@R6
Feature: A kill leaves a whole version

  Scenario: The host is killed during an install
    Given the host's catalogue offers "invoice-audit"
    When the host is killed while it downloads "invoice-audit"
    Then the host serves "invoice-audit"
    And "invoice-audit" is installed whole, with a marker
    And the shared directory holds nothing stray
    And the host serves "invoice-audit" from disk, exactly once

  Scenario: The host is killed during an update
    Given the host has installed "invoice-audit" with the version "1.0.0"
    And the host's catalogue publishes a new version of "invoice-audit"
    When the host is killed while it downloads "invoice-audit"
    And the host's catalogue withdraws "invoice-audit"
    Then the host serves the old version of "invoice-audit", exactly once
    And the old version of "invoice-audit" is installed, byte for byte
    And the shared directory holds nothing stray
