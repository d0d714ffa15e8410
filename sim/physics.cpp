#include "sim/physics.hpp"

#include <algorithm>
#include <limits>

#include "gp/core/error.hpp"
#include "gp/core/text.hpp"
#include "sim/body_faults.hpp"
#include "sim/body_file.hpp"
#include "sim/gallery.hpp"

namespace strider {
namespace {

/// A setting that is one of a few words, or else something of the user's own.
template <class Value>
struct OpenChoice {
  const char* key;
  std::vector<std::string> words;
  const char* help;
  bool (*is_own)(const std::string& text);
  Shared<Value> (*load)(const std::string& text);

  /// Returns the place of the word, or the place after the last. What is the user's own is stored
  /// as its full text, so that a run or a walker never needs the file again.
  std::size_t read(Options& options, std::size_t word, Shared<Value>& own) const {
    const std::string fallback = own ? own.text() : words[word];
    const std::string text = Options(options).text(key, fallback, help);
    const bool is_unchanged = text == fallback;
    if (is_unchanged ? !own : !is_own(text)) {
      own = {};
      if (options.suggested().contains(key)) options.suggest(key, text);
      return std::ranges::find(words, options.word(key, fallback, words, help)) - words.begin();
    }
    try {
      if (!is_unchanged) own = load(text);
    } catch (const InputError& error) {
      options.refuse(key, error.what());
    }
    options.give(key, own.text());
    options.text(key, fallback, help);
    return words.size();
  }
};

Shared<Body> load_body(const std::string& text) {
  const Body body = parse_body(text.starts_with('{') ? Source{"its text", text} : open_body(text));
  return {body, print_inline_body(body)};
}

Shared<Profile> load_profile(const std::string& text) {
  const Profile profile = Profile::parse(
      text.starts_with('[') ? Source{"its text", text} : read_source(text, largest_profile_file));
  return {profile, profile.print()};
}

const std::vector<std::string> measure_names{"distance", "height", "energy", "time_up",
                                             "time_in_air"};

Shared<Formula> load_formula(const std::string& text) {
  std::string plain = lower_case(text);
  Formula formula = Formula::parse({"the formula", plain}, measure_names);
  std::erase_if(plain, [](unsigned char c) { return c <= ' '; });
  return {std::move(formula), plain};
}

/// Reads numbers into the members of a Physics.
struct NumberReader {
  Options& options;

  void operator()(const char* key, double& value, Range<double> range, const char* help) const {
    value = options.real(key, value, range, help);
  }
  void operator()(const char* key, int& value, Range<std::int64_t> range, const char* help) const {
    value = options.integer(key, value, range, help);
  }
};

void read_episode(Options& options, Physics& p) {
  const OpenChoice<Formula> goal{
      "objective",
      {"distance", "efficiency", "walking", "jump", "carry"},
      "or a formula of distance, height, energy, time_up and time_in_air",
      [](const std::string& text) {
        const std::string lower = lower_case(text);
        return lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz") != std::string::npos ||
               lower == "height" || lower == "energy";
      },
      load_formula};
  p.objective = static_cast<Goal>(goal.read(options, std::to_underlying(p.objective), p.formula));
  const NumberReader read{options};
  read("load_mass", p.load_mass, {0.05, 100}, "of the crate that objective=carry adds, kg");
  read("seconds", p.seconds, {0.1, 3600}, "length of an episode, s");
  read("fall_height", p.fall_height, {0, 5}, "a body lower than this has fallen, m");
  read("variation", p.variation, {0, 4}, "how much the starts differ; 0 makes them all alike");
  read("start_angle", p.start_angle, {0, 1},
       "each leg's angle from the vertical at the start, rad");
  read("start_clearance", p.start_clearance, {0, 10}, "the feet's height at the start, m");
}

void read_course(Options& options, Physics& p) {
  const OpenChoice<Profile> ground{
      "terrain",
      {"flat", "slope", "rough", "steps", "hills", "hurdles", "gaps"},
      "the ground; or a CSV file of x and height",
      [](const std::string& text) { return text.starts_with('[') || is_path(text); },
      load_profile};
  p.terrain =
      static_cast<TerrainKind>(ground.read(options, std::to_underlying(p.terrain), p.profile));
  const NumberReader read{options};
  read("slope", p.slope, {-1, 1}, "of the slope terrain: rise over run");
  read("roughness", p.roughness, {0, 0.5},
       "of the rough terrain: its greatest height and depth, m");
  read("terrain_seed", p.terrain_seed, {0, 1'000'000'000}, "with the start, picks random ground");
  read("step_height", p.step_height, {-1, 1}, "of the steps terrain, m; negative goes down");
  read("step_length", p.step_length, {0.5, 100}, "of the steps terrain, m");
  read("hill_height", p.hill_height, {0, 5}, "of the hills: their greatest height and depth, m");
  read("hill_length", p.hill_length, {4, 1000}, "from one top or bottom to the next, m");
  read("hurdle_height", p.hurdle_height, {0.02, 5}, "of the highest hurdle, m");
  read("gap_width", p.gap_width, {0.1, 50}, "of the widest gap, m");
  read("obstacle_spacing", p.obstacle_spacing, {1, 100}, "of hurdles or gaps, on average, m");
  if (p.terrain == TerrainKind::gaps && p.gap_width > 0.6 * p.obstacle_spacing)
    options.refuse("gap_width", "must be at most 0.6 times obstacle_spacing");
  read("ground_friction", p.ground_friction, {0, 10},
       "mixed with the foot's as their geometric mean");
  read("gravity", p.gravity, {0, 100}, "m/s^2");
}

void read_standard_body(Options& options, Physics& p) {
  const NumberReader read{options};
  read("body_mass", p.body_mass, {0.1, 1000}, "kg");
  read("foot_mass", p.foot_mass, {0.05, 100}, "kg");
  read("foot_radius", p.foot_radius, {0.02, 0.5}, "m");
  read("foot_friction", p.foot_friction, {0, 10}, "see ground_friction");
  read("leg_length", p.leg_length, {0.1, 5}, "at rest, m");
  read("leg_min", p.leg_min, {0.05, 5}, "shortest length of a leg, m");
  read("leg_max", p.leg_max, {0.1, 10}, "greatest length of a leg, m");
  if (p.leg_min > p.leg_length || p.leg_length > p.leg_max) {
    options.refuse("leg_length", "must lie between leg_min and leg_max");
  }
  read("leg_stiffness", p.leg_stiffness, {1, 1e5}, "N/m");
  read("leg_damping", p.leg_damping, {0, 1e4}, "N s/m");
  read("push_force", p.push_force, {0, 1e4}, "of a leg at full output, N");
  read("hip_range", p.hip_range, {0, 3}, "the angle between the legs at full output, rad");
  read("hip_stiffness", p.hip_stiffness, {0, 1e4}, "N m/rad");
  read("hip_damping", p.hip_damping, {0, 1e3}, "N m s/rad");
  read("hip_torque", p.hip_torque, {0, 1e3}, "the hip's greatest torque, N m");
}

void read_solver(Options& options, Physics& p) {
  const NumberReader read{options};
  read("control_rate", p.control_rate, {10, 1000}, "runs of the programs in a second");
  read("substeps", p.substeps, {1, 100}, "Box2D steps in a control step");
  read("velocity_iterations", p.velocity_iterations, {1, 100}, "of Box2D's solver");
  read("position_iterations", p.position_iterations, {1, 100}, "of Box2D's solver");
}

/// Comes last, since the other settings decide whether a body can run.
void read_body(Options& options, Physics& p) {
  OpenChoice<Body> body{"body",
                        {"standard"},
                        "or a TOML file of nodes, sticks and hinges",
                        [](const std::string& text) {
                          return text.starts_with('{') || is_path(text) ||
                                 bundled_bodies().contains(lower_case(text));
                        },
                        load_body};
  for (const auto& [name, text] : bundled_bodies()) body.words.push_back(name);
  const Options asked = options;
  body.read(options, 0, p.body);
  if (!p.body) return;
  if (const auto fault = fault_of(*p.body, p)) asked.refuse("body", fault->message);
  Physics standard = p;
  standard.body = {};
  for (const auto& [key, value] : standard.changes()) {
    const auto begins = [&](const char* prefix) { return key.starts_with(prefix); };
    if (std::ranges::any_of(std::array{"body_", "foot_", "leg_", "hip_", "push_", "start_"},
                            begins))
      asked.refuse(key, "belongs to the standard walker; another body has its own values");
  }
}

}  // namespace

Physics Physics::read(Options& options, const Physics& base) {
  Physics physics = base;
  for (const auto part : {read_episode, read_course, read_standard_body, read_solver, read_body})
    part(options, physics);
  return physics;
}

Body Physics::standard_body(double half_angle) const {
  const Vector2 foot{leg_length * std::sin(half_angle), foot_radius + start_clearance};
  const auto leg = [&](int end) {
    // A stick has a program if it can push at all, and these must have one even if they cannot.
    return Stick{.ends = {end, 0},
                 .stiffness = leg_stiffness,
                 .damping = leg_damping,
                 .shortest = leg_min / leg_length,
                 .longest = leg_max / leg_length,
                 .push = std::max(push_force, std::numeric_limits<double>::min())};
  };
  return {{{{0, foot.y + leg_length * std::cos(half_angle)}, body_mass, 0, 1, true, "body"},
           {foot, foot_mass, foot_radius, foot_friction, false, "foot1"},
           {{-foot.x, foot.y}, foot_mass, foot_radius, foot_friction, false, "foot2"}},
          {leg(1), leg(2)},
          {{0, {1, 2}, 0, hip_range, hip_stiffness, hip_damping, hip_torque, "angle"}}};
}

Physics Physics::with(Body other) const {
  Physics physics = *this;
  std::string text = print_inline_body(other);
  physics.body = {std::move(other), std::move(text)};
  return physics;
}

std::vector<std::pair<std::string, std::string>> Physics::changes() const {
  Options own;
  Options standard;
  read(own, *this);
  read(standard);
  std::vector<std::pair<std::string, std::string>> changed;
  for (std::size_t i = 0; i < own.declared().size(); ++i) {
    const Option& option = own.declared()[i];
    if (option.value != standard.declared()[i].value)
      changed.emplace_back(option.key, to_text(option.value));
  }
  return changed;
}

}  // namespace strider
