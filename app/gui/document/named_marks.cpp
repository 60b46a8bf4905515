#include "gui/document/named_marks.h"

#include <QCoreApplication>

namespace satin::gui {
namespace {

struct Marks {
    Q_DECLARE_TR_FUNCTIONS(satin::gui::Marks)
};

} // namespace

bool addMark(Document& document, Rect rect)
{
    std::vector<Mark> marks = document.edit().marks;
    if (std::ranges::count(marks, rect, &Mark::rect) > 0)
        return true;
    if (marks.size() >= Edit::maximumMarks)
        return false;
    Mark mark{.rect = rect};
    for (int number = 1; mark.name.empty() || std::ranges::count(marks, mark.name, &Mark::name) > 0; ++number)
        mark.name =
            (mark.isPoint() ? Marks::tr("Point %1") : Marks::tr("Region %1")).arg(number).toStdString();
    marks.push_back(mark);
    document.setMarks(std::move(marks), Marks::tr("Add Mark"));
    return true;
}

void renameMark(Document& document, std::size_t index, const QString& name)
{
    if (name.simplified().isEmpty())
        return;
    std::vector<Mark> marks = document.edit().marks;
    marks.at(index).name = name.simplified().toStdString();
    document.setMarks(std::move(marks), Marks::tr("Rename Mark"));
}

void removeMark(Document& document, std::size_t index)
{
    std::vector<Mark> marks = document.edit().marks;
    if (document.probe().statistics.region == marks.at(index).rect)
        document.setRegion({});
    marks.erase(marks.begin() + static_cast<std::ptrdiff_t>(index));
    document.setMarks(std::move(marks), Marks::tr("Remove Mark"));
}

bool fitsPhoto(const Mark& mark, const Document& document)
{
    return document.photo() && document.photo()->image().bounds().contains(mark.rect);
}

const Mark* measuredMark(const Document& document)
{
    const std::vector<Mark>& marks = document.edit().marks;
    const auto found =
        std::ranges::find(marks, document.probe().statistics.region.value_or(Rect{}), &Mark::rect);
    return found == marks.end() ? nullptr : &*found;
}

} // namespace satin::gui
