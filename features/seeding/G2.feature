@G2
Feature: Seeding again refreshes the one copy

  Scenario: The host seeds twice
    Given the host has seeded its guide
    When the host seeds its guide
    Then one guide is installed, and it is current

  Scenario Outline: Another agent has planted an older guide under <slug>
    Given the host has seeded its guide
    And another agent has put an older guide of that track and name in its place, under <slug>
    When the host seeds its guide
    Then one guide is installed, and it is current

    Examples:
      | slug          |
      | the same slug |
      | another slug  |

  Scenario: A seed of another name stays
    Given the host has seeded its guide
    And another agent has seeded "garden-plan"
    When the host seeds its guide
    Then the file of "garden-plan" is as it was
