// An operation's list, from its struct to JSON and back.

#include "core/errors.h"
#include "recipes/layer_json.h"

#include <nlohmann/json.hpp>

namespace satin::test {
namespace {

struct Dot {
    int x = 0;
    int sizeTenths = 10;

    static const std::vector<Field<Dot>>& fields()
    {
        static const std::vector<Field<Dot>> table{
            Field<Dot>::of<&Dot::x>({.key = "x", .noun = Message::verbatim("the place"), .maximum = 99}),
            Field<Dot>::of<&Dot::sizeTenths>({.key = "dot_size", .maximum = 50, .stepsPerUnit = 10}),
        };
        return table;
    }
    bool operator==(const Dot&) const = default;
};

struct Dotting {
    std::vector<Dot> dots;

    static const std::vector<ListField<Dotting>>& lists()
    {
        static const std::vector table{
            ListField<Dotting>::of<&Dotting::dots>({.key = "dots", .mostRows = 2})};
        return table;
    }
};

std::vector<Dot> dotsOf(const char* json)
{
    Dotting dotting{{{9, 9}}};
    setListIn(dotting, listOf(Dotting::lists().front().parameter, Json::parse(json)));
    return dotting.dots;
}

TEST(Lists, GoThroughJsonByTheirTables)
{
    const Dotting dotting{{{3, 25}, {99, 0}}};
    const std::string json = listJson(listsIn(dotting).at(0)).dump();
    EXPECT_EQ(json, R"([{"x":3,"dot_size":2.5},{"x":99,"dot_size":0}])");
    EXPECT_EQ(dotsOf(json.c_str()), dotting.dots);
    EXPECT_EQ(dotsOf(R"([{"X": "7"}, {"dot-size": "1,5"}])"), (std::vector<Dot>{{7, 10}, {0, 15}}));
    EXPECT_TRUE(dotsOf("[]").empty());
}

TEST(Lists, RefuseWhatTheirTablesDoNotAllow)
{
    EXPECT_ERROR(dotsOf("{}"), "must be a list of objects");
    EXPECT_ERROR(dotsOf("[3]"), "must be a list of objects");
    EXPECT_ERROR(dotsOf("[{}, {}, {}]"), "holds 2 entries at most");
    EXPECT_ERROR(dotsOf(R"([{"y": 1}])"), "the keys are x and dot_size");
    EXPECT_ERROR(dotsOf(R"([{"x": 100}])"), "the place must be a whole number from 0 to 99");

    const ListParameter& dots = Dotting::lists().front().parameter;
    EXPECT_TRUE(dots.allows({{1, 2}}));
    for (const ListParameter::Row& row : {ListParameter::Row{1}, {1, 51}, {1, std::nullopt}}) {
        EXPECT_FALSE(dots.allows({row}));
        Dotting dotting;
        EXPECT_THROW(setListIn(dotting, {dots, {row}}), Error);
    }
}

} // namespace
} // namespace satin::test
