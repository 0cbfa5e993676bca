@G3
Feature: The guide is found by a bare request

  Scenario Outline: The <reader> serves the guide
    Given the host has seeded its guide
    Then the <reader> serves the guide for "uninstall" and its name

    Examples:
      | reader |
      | host   |
      | peer   |
