<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>Messages</name>
    <message>
        <source>Help &gt; Device Report says why</source>
        <translation>原因见“帮助 &gt; 设备报告”</translation>
    </message>
    <message>
        <source>see Help &gt; Try Drivers Again</source>
        <translation>可使用“帮助 &gt; 重试驱动”</translation>
    </message>
    <message>
        <source>Help &gt; Device Report lists them</source>
        <translation>设备列表见“帮助 &gt; 设备报告”</translation>
    </message>
    <message>
        <source>There is not enough memory. Close other programs and try again.</source>
        <translation>内存不足。请关闭其他程序后重试。</translation>
    </message>
    <message>
        <source>%1.</source>
        <translation>%1。</translation>
    </message>
</context>
<context>
    <name>satin::gui::Actions</name>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Edit</source>
        <translation>编辑(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>&amp;Mask</source>
        <translation>蒙版(&amp;M)</translation>
    </message>
    <message>
        <source>Mea&amp;sure</source>
        <translation>测量(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Open one picture or several</source>
        <translation>打开一张或多张图片</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Open Folder…</source>
        <translation>打开文件夹…</translation>
    </message>
    <message>
        <source>Open Recent</source>
        <translation>最近打开</translation>
    </message>
    <message>
        <source>Try a Sample</source>
        <translation>试用示例</translation>
    </message>
    <message>
        <source>Open a noisy scene that Satin draws itself</source>
        <translation>打开一幅由 Satin 自己绘制的带噪点场景</translation>
    </message>
    <message>
        <source>Previous Picture</source>
        <translation>上一张</translation>
    </message>
    <message>
        <source>Next Picture</source>
        <translation>下一张</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Save the result as a new file</source>
        <translation>把结果保存为新文件</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Export All…</source>
        <translation>全部导出…</translation>
    </message>
    <message>
        <source>Open Recipe…</source>
        <translation>打开配方…</translation>
    </message>
    <message>
        <source>Save Recipe…</source>
        <translation>保存配方…</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Copy Result</source>
        <translation>复制结果</translation>
    </message>
    <message>
        <source>Copy as Command Line</source>
        <translation>复制为命令行</translation>
    </message>
    <message>
        <source>Paste Picture</source>
        <translation>粘贴图片</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Fit</source>
        <translation>适合窗口</translation>
    </message>
    <message>
        <source>Show the whole picture</source>
        <translation>显示整张图片</translation>
    </message>
    <message>
        <source>100%</source>
        <translation>100%</translation>
    </message>
    <message>
        <source>Show one pixel of the picture on each pixel of the screen</source>
        <translation>一个图片像素对应一个屏幕像素</translation>
    </message>
    <message>
        <source>Zoom In</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom Out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Show the result; hold B for the original</source>
        <translation>显示结果；按住 B 查看原图</translation>
    </message>
    <message>
        <source>Split</source>
        <translation>分屏</translation>
    </message>
    <message>
        <source>Show before and after, either side of a line that you drag</source>
        <translation>在可拖动的分割线两侧显示处理前后</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>Original</source>
        <translation>原图</translation>
    </message>
    <message>
        <source>Hold B</source>
        <translation>按住 B</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>As the System</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>简体中文 (translated by a model)</source>
        <translation>简体中文（由模型翻译）</translation>
    </message>
    <message>
        <source>Full Screen</source>
        <translation>全屏</translation>
    </message>
    <message>
        <source>Presets</source>
        <translation>预设</translation>
    </message>
    <message>
        <source>Reset Settings</source>
        <translation>重置设置</translation>
    </message>
    <message>
        <source>Brush</source>
        <translation>画笔</translation>
    </message>
    <message>
        <source>Brush: paint where to smooth</source>
        <translation>画笔：涂抹要平滑的区域</translation>
    </message>
    <message>
        <source>Eraser</source>
        <translation>橡皮擦</translation>
    </message>
    <message>
        <source>Eraser: paint what to spare</source>
        <translation>橡皮擦：涂抹要保留的区域</translation>
    </message>
    <message>
        <source>Smaller Brush</source>
        <translation>缩小画笔</translation>
    </message>
    <message>
        <source>Larger Brush</source>
        <translation>放大画笔</translation>
    </message>
    <message>
        <source>Fill Mask</source>
        <translation>填满蒙版</translation>
    </message>
    <message>
        <source>Smooth everywhere</source>
        <translation>处处平滑</translation>
    </message>
    <message>
        <source>Empty Mask</source>
        <translation>清空蒙版</translation>
    </message>
    <message>
        <source>Smooth nowhere</source>
        <translation>处处不平滑</translation>
    </message>
    <message>
        <source>Invert Mask</source>
        <translation>反相蒙版</translation>
    </message>
    <message>
        <source>Swap what is smoothed and what is spared</source>
        <translation>对调平滑区域与保留区域</translation>
    </message>
    <message>
        <source>Remove Mask</source>
        <translation>移除蒙版</translation>
    </message>
    <message>
        <source>Show Overlay</source>
        <translation>显示蒙版叠加</translation>
    </message>
    <message>
        <source>Load Mask…</source>
        <translation>载入蒙版…</translation>
    </message>
    <message>
        <source>Save Mask…</source>
        <translation>保存蒙版…</translation>
    </message>
    <message>
        <source>Move</source>
        <translation>移动</translation>
    </message>
    <message>
        <source>Move: drag the picture; with another tool, hold Space</source>
        <translation>移动：拖动图片；使用其他工具时可按住空格键</translation>
    </message>
    <message>
        <source>Rectangle</source>
        <translation>矩形</translation>
    </message>
    <message>
        <source>Rectangle: drag to measure a part</source>
        <translation>矩形：拖动以测量局部</translation>
    </message>
    <message>
        <source>Line</source>
        <translation>直线</translation>
    </message>
    <message>
        <source>Line: drag across an edge to see it survive</source>
        <translation>直线：拖过一条边缘，查看它是否保持锐利</translation>
    </message>
    <message>
        <source>Remove Rectangle and Line</source>
        <translation>移除矩形和直线</translation>
    </message>
    <message>
        <source>Show Clipping</source>
        <translation>显示溢出</translation>
    </message>
    <message>
        <source>Luminance Histogram</source>
        <translation>亮度直方图</translation>
    </message>
    <message>
        <source>RGB Histogram</source>
        <translation>RGB 直方图</translation>
    </message>
    <message>
        <source>Profile Along the Line</source>
        <translation>沿直线的剖面</translation>
    </message>
    <message>
        <source>Logarithmic Scale</source>
        <translation>对数刻度</translation>
    </message>
    <message>
        <source>Luma</source>
        <translation>亮度</translation>
    </message>
    <message>
        <source>RGB</source>
        <translation>RGB</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>剖面</translation>
    </message>
    <message>
        <source>Log</source>
        <translation>对数</translation>
    </message>
    <message>
        <source>Export Chart…</source>
        <translation>导出图表…</translation>
    </message>
    <message>
        <source>Export Figures…</source>
        <translation>导出数据…</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>快捷键</translation>
    </message>
    <message>
        <source>Device Report</source>
        <translation>设备报告</translation>
    </message>
    <message>
        <source>Try Drivers Again</source>
        <translation>重试驱动</translation>
    </message>
    <message>
        <source>About Satin</source>
        <translation>关于 Satin</translation>
    </message>
    <message>
        <source>Forget Recent Files</source>
        <translation>清除最近记录</translation>
    </message>
    <message>
        <source>Undo %1</source>
        <translation>撤销%1</translation>
    </message>
    <message>
        <source>Redo %1</source>
        <translation>重做%1</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>&amp;Layer</source>
        <translation>图层(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Adjust</source>
        <translation>调整(&amp;A)</translation>
    </message>
    <message>
        <source>Show what the layers changed, amplified</source>
        <translation>放大显示图层所改变的内容</translation>
    </message>
    <message>
        <source>Add %1</source>
        <translation>添加%1</translation>
    </message>
    <message>
        <source>Duplicate Layer</source>
        <translation>复制图层</translation>
    </message>
    <message>
        <source>Rename Layer</source>
        <translation>重命名图层</translation>
    </message>
    <message>
        <source>Hide Layer</source>
        <translation>隐藏图层</translation>
    </message>
    <message>
        <source>Remove Layer</source>
        <translation>删除图层</translation>
    </message>
    <message>
        <source>Move Layer Up</source>
        <translation>上移图层</translation>
    </message>
    <message>
        <source>Apply this layer earlier</source>
        <translation>提前应用此图层</translation>
    </message>
    <message>
        <source>Move Layer Down</source>
        <translation>下移图层</translation>
    </message>
    <message>
        <source>Apply this layer later</source>
        <translation>推后应用此图层</translation>
    </message>
    <message>
        <source>Select Layer Above</source>
        <translation>选择上一个图层</translation>
    </message>
    <message>
        <source>Select Layer Below</source>
        <translation>选择下一个图层</translation>
    </message>
    <message>
        <source>Let each picture&apos;s measured noise set it, until you move it yourself</source>
        <translation>按每张图片测得的噪点自动设置，手动调整后即固定</translation>
    </message>
    <message>
        <source>Show Layer</source>
        <translation>显示图层</translation>
    </message>
    <message>
        <source>Lower %1</source>
        <translation>减小%1</translation>
    </message>
    <message>
        <source>Raise %1</source>
        <translation>增大%1</translation>
    </message>
    <message>
        <source>Auto %1</source>
        <translation>自动%1</translation>
    </message>
    <message>
        <source>Denoise</source>
        <translation>降噪</translation>
    </message>
    <message>
        <source>Measure this picture&apos;s noise, and remove it</source>
        <translation>测量这张图片的噪点并将其去除</translation>
    </message>
    <message>
        <source>Work at 16 Bits</source>
        <translation>以 16 位处理</translation>
    </message>
    <message>
        <source>Keep gradients smooth in an 8-bit picture, which takes longer</source>
        <translation>让 8 位图片的渐变保持平滑，但耗时更长</translation>
    </message>
    <message>
        <source>Measure Noise in the Whole Picture</source>
        <translation>在整张图片中测量噪点</translation>
    </message>
    <message>
        <source>Measure Noise in a Flat Area</source>
        <translation>在平坦区域测量噪点</translation>
    </message>
    <message>
        <source>Export the pictures of the filmstrip, each with its own edit</source>
        <translation>导出胶片条中的图片，每张使用各自的编辑</translation>
    </message>
    <message>
        <source>Save and Return</source>
        <translation>保存并返回</translation>
    </message>
    <message>
        <source>Replace the file with the result, and go back to the program that opened it</source>
        <translation>用结果替换该文件，然后返回打开它的程序</translation>
    </message>
    <message>
        <source>Keep Edits in Satin&apos;s Data Folder</source>
        <translation>将编辑保存在 Satin 的数据文件夹中</translation>
    </message>
    <message>
        <source>Write no sidecars beside the pictures</source>
        <translation>不在图片旁写入附属文件</translation>
    </message>
    <message>
        <source>Copy Edit</source>
        <translation>复制编辑</translation>
    </message>
    <message>
        <source>Paste Edit</source>
        <translation>粘贴编辑</translation>
    </message>
    <message>
        <source>Paste Edit with Masks</source>
        <translation>粘贴编辑及蒙版</translation>
    </message>
    <message>
        <source>Reset Edit</source>
        <translation>重置编辑</translation>
    </message>
    <message>
        <source>Select All Pictures</source>
        <translation>选择全部图片</translation>
    </message>
    <message>
        <source>Hide Panels</source>
        <translation>隐藏面板</translation>
    </message>
    <message>
        <source>Manual</source>
        <translation>手册</translation>
    </message>
    <message>
        <source>Portrait</source>
        <translation>人像</translation>
    </message>
    <message>
        <source>Find the skin, even it out, and keep its pores</source>
        <translation>找到皮肤，使其均匀，并保留毛孔</translation>
    </message>
    <message>
        <source>Select Skin</source>
        <translation>选择皮肤</translation>
    </message>
    <message>
        <source>Mask the skin of every face and neck</source>
        <translation>为每张脸和颈部的皮肤建立蒙版</translation>
    </message>
    <message>
        <source>Colour Range</source>
        <translation>色彩范围</translation>
    </message>
    <message>
        <source>Linear Gradient</source>
        <translation>线性渐变</translation>
    </message>
    <message>
        <source>Radial Gradient</source>
        <translation>径向渐变</translation>
    </message>
    <message>
        <source>Feather</source>
        <translation>羽化</translation>
    </message>
    <message>
        <source>Mask Tools</source>
        <translation>蒙版工具</translation>
    </message>
    <message>
        <source>Show in Black and White</source>
        <translation>以黑白显示</translation>
    </message>
    <message>
        <source>Overlay Colour</source>
        <translation>叠加颜色</translation>
    </message>
    <message>
        <source>Blue</source>
        <translation>蓝</translation>
    </message>
    <message>
        <source>Red</source>
        <translation>红</translation>
    </message>
    <message>
        <source>Green</source>
        <translation>绿</translation>
    </message>
    <message>
        <source>Black</source>
        <translation>黑色</translation>
    </message>
    <message>
        <source>White</source>
        <translation>白色</translation>
    </message>
    <message>
        <source>Portrait is applied already. Select Skin brings its mask back.</source>
        <translation>已应用人像。“选择皮肤”可恢复其蒙版。</translation>
    </message>
    <message>
        <source>Time the Devices</source>
        <translation>测量设备速度</translation>
    </message>
    <message>
        <source>Measure each device&apos;s speed, and keep its fastest kernels</source>
        <translation>测量每个设备的速度，并保留其最快的内核</translation>
    </message>
    <message>
        <source>Previous Page</source>
        <translation>上一页</translation>
    </message>
    <message>
        <source>Next Page</source>
        <translation>下一页</translation>
    </message>
    <message>
        <source>Stretch for Display</source>
        <translation>拉伸显示</translation>
    </message>
    <message>
        <source>Spread a dark or flat picture from black to white, on the screen only</source>
        <translation>将偏暗或平淡的图片拉伸到从黑到白，仅用于屏幕显示</translation>
    </message>
    <message>
        <source>Monitor Profile</source>
        <translation>显示器配置文件</translation>
    </message>
    <message>
        <source>From a File…</source>
        <translation>从文件…</translation>
    </message>
    <message>
        <source>Wrap Around the Edges</source>
        <translation>边缘环绕</translation>
    </message>
    <message>
        <source>Join opposite edges, so that a tiling texture or a panorama has no seam</source>
        <translation>连接相对的边缘，使平铺纹理或全景图没有接缝</translation>
    </message>
    <message>
        <source>Add Points</source>
        <translation>添加取样点</translation>
    </message>
    <message>
        <source>Keep Rectangle as a Region</source>
        <translation>将矩形保留为区域</translation>
    </message>
    <message>
        <source>Name this rectangle, and keep it with the picture&apos;s edit</source>
        <translation>为此矩形命名，并随图片的编辑一起保存</translation>
    </message>
    <message>
        <source>Measure Inside the Layer&apos;s Mask</source>
        <translation>在图层蒙版内测量</translation>
    </message>
    <message>
        <source>Mark the pixels that are clipped in any channel</source>
        <translation>标出任一通道溢出的像素</translation>
    </message>
    <message>
        <source>Show Exposure Zones</source>
        <translation>显示曝光分区</translation>
    </message>
    <message>
        <source>Waveform</source>
        <translation>波形图</translation>
    </message>
    <message>
        <source>Wave</source>
        <translation>波形</translation>
    </message>
    <message>
        <source>RGB Parade</source>
        <translation>RGB 分量图</translation>
    </message>
    <message>
        <source>Parade</source>
        <translation>分量</translation>
    </message>
    <message>
        <source>Noise by Brightness</source>
        <translation>噪点与亮度</translation>
    </message>
    <message>
        <source>Noise</source>
        <translation>噪点</translation>
    </message>
    <message>
        <source>Noise Spectrum</source>
        <translation>噪点频谱</translation>
    </message>
    <message>
        <source>Spectrum</source>
        <translation>频谱</translation>
    </message>
    <message>
        <source>Levels from 0 to 255</source>
        <translation>以 0 到 255 显示色阶</translation>
    </message>
    <message>
        <source>Test every driver and device, and say how to fix any problem</source>
        <translation>测试每个驱动和设备，并说明如何解决问题</translation>
    </message>
    <message>
        <source>Restore Replaced Edit</source>
        <translation>恢复被替换的编辑</translation>
    </message>
    <message>
        <source>Bring back the edit that a paste, a reset or a recipe last replaced</source>
        <translation>找回上次被粘贴、重置或配方替换掉的编辑</translation>
    </message>
    <message>
        <source>Lower Amount</source>
        <translation>降低数量</translation>
    </message>
    <message>
        <source>Raise Amount</source>
        <translation>提高数量</translation>
    </message>
    <message>
        <source>Tint what the mask and the tonal range select</source>
        <translation>为蒙版和色调范围选中的部分着色</translation>
    </message>
    <message>
        <source>Undo the Last Replacement</source>
        <translation>撤销上次替换</translation>
    </message>
    <message>
        <source>Pick White Balance</source>
        <translation>吸取白平衡</translation>
    </message>
    <message>
        <source>Click something grey or white in a raw file</source>
        <translation>点击 RAW 文件中灰色或白色的物体</translation>
    </message>
    <message>
        <source>Heal</source>
        <translation>修复</translation>
    </message>
    <message>
        <source>Heal: click or drag over a blemish or a speck of dust</source>
        <translation>修复：点击或拖过瑕疵或灰尘斑点</translation>
    </message>
    <message>
        <source>Select Background</source>
        <translation>选择背景</translation>
    </message>
    <message>
        <source>Mask everything but the people</source>
        <translation>选中人物以外的全部区域</translation>
    </message>
</context>
<context>
    <name>satin::gui::Batch</name>
    <message>
        <source>Exporting %1 of %2: %3</source>
        <translation>正在导出第 %1 张，共 %2 张：%3</translation>
    </message>
    <message>
        <source>Exported %1 of %2 pictures to %3.</source>
        <translation>已将 %2 张图片中的 %1 张导出到 %3。</translation>
    </message>
    <message>
        <source>Already there: %1.</source>
        <translation>已存在：%1。</translation>
    </message>
    <message>
        <source>Skipped as unedited: %1.</source>
        <translation>因未编辑而跳过：%1。</translation>
    </message>
    <message>
        <source>Failed: %1.</source>
        <translation>失败：%1。</translation>
    </message>
    <message>
        <source>The rest was cancelled.</source>
        <translation>其余已取消。</translation>
    </message>
    <message>
        <source>Moved or deleted: %1.</source>
        <translation>已移动或删除：%1。</translation>
    </message>
    <message>
        <source>With no face found: %1.</source>
        <translation>未找到人脸：%1。</translation>
    </message>
    <message>
        <source>Not exported, as other files have their names: %1.</source>
        <translation>因名称已被其他文件占用而未导出：%1。</translation>
    </message>
</context>
<context>
    <name>satin::gui::BatchDialog</name>
    <message>
        <source>Export All</source>
        <translation>全部导出</translation>
    </message>
    <message>
        <source>If a file exists</source>
        <translation>文件已存在时</translation>
    </message>
    <message>
        <source>Skip it</source>
        <translation>跳过</translation>
    </message>
    <message>
        <source>Replace it</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Export %1 Pictures</source>
        <translation>导出 %1 张图片</translation>
    </message>
    <message>
        <source>Pictures</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>All %1</source>
        <translation>全部 %1 张</translation>
    </message>
    <message>
        <source>The %1 selected</source>
        <translation>选中的 %1 张</translation>
    </message>
    <message>
        <source>Unedited ones</source>
        <translation>未编辑的图片</translation>
    </message>
    <message>
        <source>Skip them</source>
        <translation>跳过</translation>
    </message>
    <message>
        <source>Export them unchanged</source>
        <translation>原样导出</translation>
    </message>
    <message>
        <source>Give them the open picture&apos;s settings</source>
        <translation>使用当前图片的设置</translation>
    </message>
    <message>
        <source>Names</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Replace it if it is out of date</source>
        <translation>已过期则替换</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Not exported yet: %1.</source>
        <translation>尚未导出：%1。</translation>
    </message>
    <message>
        <source>Out of date: %1.</source>
        <translation>已过期：%1。</translation>
    </message>
    <message>
        <source>Up to date: %1.</source>
        <translation>已是最新：%1。</translation>
    </message>
    <message>
        <source>Names taken by other files: %1.</source>
        <translation>名称已被其他文件占用：%1。</translation>
    </message>
    <message>
        <source>Unedited: %1.</source>
        <translation>未编辑：%1。</translation>
    </message>
    <message>
        <source>The unedited ones do not get the layers that have a mask.</source>
        <translation>带蒙版的图层不会用于未编辑的图片。</translation>
    </message>
    <message>
        <source>Nothing to Export</source>
        <translation>没有可导出的图片</translation>
    </message>
    <message>
        <source>The first file will be %1.</source>
        <translation>第一个文件将是 %1。</translation>
    </message>
    <message>
        <source>Export 1 Picture</source>
        <translation>导出 1 张图片</translation>
    </message>
    <message>
        <source>Unedited among them: %1.</source>
        <translation>其中未编辑：%1。</translation>
    </message>
    <message>
        <source>Moved or deleted: %1.</source>
        <translation>已移动或删除：%1。</translation>
    </message>
    <message>
        <source>The selected one</source>
        <translation>所选的一张</translation>
    </message>
    <message>
        <source>{name} is the original&apos;s name, and {number} counts the results</source>
        <translation>{name} 是原图的名称，{number} 是结果的序号</translation>
    </message>
    <message>
        <source>Only raw files count.</source>
        <translation>只处理 RAW 文件。</translation>
    </message>
</context>
<context>
    <name>satin::gui::BatchSurvey</name>
    <message>
        <source>The results would replace the originals. Choose another folder, or other names.</source>
        <translation>结果会替换原图。请选择其他文件夹或其他名称。</translation>
    </message>
</context>
<context>
    <name>satin::gui::BrushBar</name>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Hardness</source>
        <translation>硬度</translation>
    </message>
    <message>
        <source>How much of the brush paints in full. Less gives a softer edge.</source>
        <translation>画笔完全着色部分的比例。越小边缘越柔和。</translation>
    </message>
    <message>
        <source>Strength</source>
        <translation>强度</translation>
    </message>
    <message>
        <source>How much one stroke paints. A pen&apos;s pressure lowers it.</source>
        <translation>一笔涂抹的程度。数位笔压力越轻，强度越低。</translation>
    </message>
    <message>
        <source>Fill</source>
        <translation>填满</translation>
    </message>
    <message>
        <source>Empty</source>
        <translation>清空</translation>
    </message>
    <message>
        <source>Invert</source>
        <translation>反相</translation>
    </message>
    <message>
        <source>The brush&apos;s diameter, in pixels of the picture.
Keys: [ and ]</source>
        <translation>画笔的直径，以图片像素计。
快捷键：[ 和 ]</translation>
    </message>
    <message>
        <source>Stop at edges</source>
        <translation>止于边缘</translation>
    </message>
    <message>
        <source>Paint only what has the colour under the brush&apos;s centre, and is joined to it</source>
        <translation>只涂抹与画笔中心颜色相同且相连的区域</translation>
    </message>
</context>
<context>
    <name>satin::gui::Canvas</name>
    <message>
        <source>Picture</source>
        <translation>图片</translation>
    </message>
</context>
<context>
    <name>satin::gui::Captions</name>
    <message>
        <source>Clipped: white shows as red, black as blue</source>
        <translation>溢出：纯白显示为红色，纯黑显示为蓝色</translation>
    </message>
    <message>
        <source>Overlay: there is no mask or tonal range to show</source>
        <translation>蒙版叠加：尚无蒙版或色调范围可显示</translation>
    </message>
    <message>
        <source>Original</source>
        <translation>原图</translation>
    </message>
    <message>
        <source>Difference × %1</source>
        <translation>差异 × %1</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>处理前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>处理后</translation>
    </message>
    <message>
        <source>White: smoothed. Press Shift+O for the picture</source>
        <translation>白色：已平滑。按 Shift+O 返回图片</translation>
    </message>
    <message>
        <source>Stretched for display only. Press X to see it as it is</source>
        <translation>仅为显示而拉伸。按 X 查看原样</translation>
    </message>
    <message>
        <source>Stops from middle grey. Press Z to hide them</source>
        <translation>与中灰相差的挡数。按 Z 隐藏</translation>
    </message>
    <message>
        <source>Stripes: that colour is blown (on white) or at zero (on black)</source>
        <translation>条纹：该颜色已溢出（白底）或为零（黑底）</translation>
    </message>
    <message>
        <source>Tinted: smoothed. Press O to hide it</source>
        <translation>着色处：已平滑。按 O 隐藏</translation>
    </message>
    <message>
        <source>Tinted: changed by %1. Press O to hide it</source>
        <translation>着色处：被%1改变。按 O 隐藏</translation>
    </message>
</context>
<context>
    <name>satin::gui::Charts</name>
    <message>
        <source>%1 px</source>
        <translation>%1 像素</translation>
    </message>
    <message>
        <source>Column %1, level %2</source>
        <translation>第 %1 列，色阶 %2</translation>
    </message>
    <message>
        <source>%1 cycles/px</source>
        <translation>%1 周/像素</translation>
    </message>
    <message>
        <source>Red</source>
        <translation>红</translation>
    </message>
    <message>
        <source>Green</source>
        <translation>绿</translation>
    </message>
    <message>
        <source>Blue</source>
        <translation>蓝</translation>
    </message>
    <message>
        <source>Colour</source>
        <translation>色彩</translation>
    </message>
    <message>
        <source>After</source>
        <translation>处理后</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>处理前</translation>
    </message>
    <message>
        <source>Distance in pixels</source>
        <translation>距离（像素）</translation>
    </message>
    <message>
        <source>Luminance</source>
        <translation>亮度</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Level</source>
        <translation>色阶</translation>
    </message>
    <message>
        <source>Noise</source>
        <translation>噪点</translation>
    </message>
    <message>
        <source>Cycles a pixel</source>
        <translation>每像素周数</translation>
    </message>
    <message>
        <source>Pixels</source>
        <translation>像素数</translation>
    </message>
</context>
<context>
    <name>satin::gui::DeviceChoice</name>
    <message>
        <source>No OpenCL device works. The Device Report, under Help, says why.</source>
        <translation>没有可用的 OpenCL 设备。原因见“帮助”中的“设备报告”。</translation>
    </message>
    <message>
        <source>The drivers were tried again, and OpenCL works.</source>
        <translation>已重试驱动，OpenCL 可以使用。</translation>
    </message>
</context>
<context>
    <name>satin::gui::DevicePanel</name>
    <message>
        <source>Platform</source>
        <translation>平台</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>Any</source>
        <translation>任意</translation>
    </message>
    <message>
        <source>Every platform&apos;s devices</source>
        <translation>所有平台的设备</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>All devices</source>
        <translation>所有设备</translation>
    </message>
    <message>
        <source>Shares the work among the devices by their speed</source>
        <translation>按速度把工作分给各个设备</translation>
    </message>
    <message>
        <source>Starting the device…</source>
        <translation>正在启动设备…</translation>
    </message>
    <message>
        <source>The fastest device, if they have been timed. Otherwise the best GPU that works, else an OpenCL CPU, else the built-in engine</source>
        <translation>如已测速，则选最快的设备；否则依次选用可用的最佳 GPU、OpenCL CPU、内置引擎</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
</context>
<context>
    <name>satin::gui::DragHandle</name>
    <message>
        <source>Drag out</source>
        <translation>拖出</translation>
    </message>
    <message>
        <source>Drag the result from here into another program or a folder</source>
        <translation>从这里把结果拖到其他程序或文件夹</translation>
    </message>
    <message>
        <source>Hold this button, and drag it into another program or a folder.</source>
        <translation>按住此按钮，拖到其他程序或文件夹。</translation>
    </message>
</context>
<context>
    <name>satin::gui::DrawingTools</name>
    <message>
        <source>Brush Stroke</source>
        <translation>画笔涂抹</translation>
    </message>
    <message>
        <source>Eraser Stroke</source>
        <translation>橡皮擦涂抹</translation>
    </message>
    <message>
        <source>Bring Spot Back</source>
        <translation>恢复斑点</translation>
    </message>
    <message>
        <source>Heal</source>
        <translation>修复</translation>
    </message>
</context>
<context>
    <name>satin::gui::EditKeeper</name>
    <message>
        <source>The edit of %1 could not be saved. Satin still has it, and keeps trying.</source>
        <translation>无法保存 %1 的编辑。Satin 仍保留着它，并会继续尝试。</translation>
    </message>
    <message>
        <source>The edit of %1 cannot be saved beside it, so it is kept in Satin&apos;s data folder.</source>
        <translation>%1 的编辑无法保存在图片旁，因此保存在 Satin 的数据文件夹中。</translation>
    </message>
    <message>
        <source>The edit of %1 was changed elsewhere meanwhile, and that was kept. Edit &gt; Restore Replaced Edit brings yours back.</source>
        <translation>%1 的编辑在此期间已在别处被修改，并已保留。“编辑 &gt; 恢复被替换的编辑”可找回您的版本。</translation>
    </message>
    <message>
        <source>The edit of %1 was changed elsewhere meanwhile, so it was not removed.</source>
        <translation>%1 的编辑在此期间已在别处被修改，因此未被移除。</translation>
    </message>
</context>
<context>
    <name>satin::gui::EmptyPage</name>
    <message>
        <source>Recent</source>
        <translation>最近</translation>
    </message>
    <message>
        <source>Device report</source>
        <translation>设备报告</translation>
    </message>
    <message>
        <source>Drop pictures or a folder here</source>
        <translation>把图片或文件夹拖到这里</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Try a sample</source>
        <translation>试用示例</translation>
    </message>
    <message>
        <source>Satin smooths skin, skies and noise, and keeps the edges.</source>
        <translation>Satin 平滑皮肤、天空和噪点，同时保留边缘。</translation>
    </message>
</context>
<context>
    <name>satin::gui::ExportDialog</name>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Also write the detail layer, for frequency separation</source>
        <translation>同时写出细节层，用于高低频分离</translation>
    </message>
    <message>
        <source>&lt;p&gt;A 16-bit layer of what the blur removed. Laid over the result in Linear Light, it gives the original back.&lt;/p&gt;</source>
        <translation>&lt;p&gt;一个 16 位图层，包含模糊所去除的内容。以“线性光”模式叠在结果之上即可还原原图。&lt;/p&gt;</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Give the file a name.</source>
        <translation>请输入文件名。</translation>
    </message>
    <message>
        <source>There is no folder %1.</source>
        <translation>文件夹 %1 不存在。</translation>
    </message>
    <message>
        <source>%1 is the original, and will be replaced.</source>
        <translation>%1 是原图，将被替换。</translation>
    </message>
    <message>
        <source>%1 exists, and will be replaced.</source>
        <translation>%1 已存在，将被替换。</translation>
    </message>
    <message>
        <source>The detail layer goes to %1.</source>
        <translation>细节层将写入 %1。</translation>
    </message>
    <message>
        <source>Choose PNG or TIFF if the two are to give the original back exactly.</source>
        <translation>若要用两者精确还原原图，请选择 PNG 或 TIFF。</translation>
    </message>
    <message>
        <source>Replace</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Also work at 16 bits, for smoother gradients</source>
        <translation>同时以 16 位处理，使渐变更平滑</translation>
    </message>
    <message>
        <source>&lt;p&gt;The original has 8 bits. Without this, so has the result, even in a 16-bit file.&lt;/p&gt;</source>
        <translation>&lt;p&gt;原图为 8 位。若不勾选，即使存为 16 位文件，结果也只有 8 位精度。&lt;/p&gt;</translation>
    </message>
    <message>
        <source>A detail layer needs the original&apos;s size and colours.</source>
        <translation>细节层需要保持原图的尺寸和颜色。</translation>
    </message>
    <message>
        <source>It will have %1 × %2 pixels.</source>
        <translation>尺寸将为 %1 × %2 像素。</translation>
    </message>
    <message>
        <source>All %1 pages will be filtered.</source>
        <translation>将对全部 %1 页滤波。</translation>
    </message>
    <message>
        <source>%1 is the original, and its result would hold less: %2. Choose another name.</source>
        <translation>%1 是原文件，而结果所含的内容会更少：%2。请另选名称。</translation>
    </message>
    <message>
        <source>In the result: %1.</source>
        <translation>结果中：%1。</translation>
    </message>
    <message>
        <source>A raw file is never replaced. Choose another name.</source>
        <translation>RAW 文件不会被替换。请另取一个名字。</translation>
    </message>
</context>
<context>
    <name>satin::gui::Exporter</name>
    <message>
        <source>Exporting %1…</source>
        <translation>正在导出 %1…</translation>
    </message>
    <message>
        <source>Exported %1.</source>
        <translation>已导出 %1。</translation>
    </message>
    <message>
        <source>Exported %1 and %2.</source>
        <translation>已导出 %1 和 %2。</translation>
    </message>
    <message>
        <source>%1 Note: %2.</source>
        <translation>%1注意：%2。</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>正在导出…</translation>
    </message>
    <message>
        <source>Cancelled: %1 was not written.</source>
        <translation>已取消：未写入 %1。</translation>
    </message>
    <message>
        <source>Satin cannot write %1 files. Use Export instead.</source>
        <translation>Satin 无法写入 %1 文件。请改用“导出”。</translation>
    </message>
    <message>
        <source>This replaces %1 with the result, and quits.</source>
        <translation>这会用结果替换 %1，然后退出。</translation>
    </message>
    <message>
        <source>Save and Return</source>
        <translation>保存并返回</translation>
    </message>
    <message>
        <source>Replace It</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Keep It</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>%1 was not replaced, as its result would hold less: %2. Use Export instead.</source>
        <translation>未替换 %1，因为结果所含的内容会更少：%2。请改用“导出”。</translation>
    </message>
</context>
<context>
    <name>satin::gui::FigureExport</name>
    <message>
        <source>Export Chart</source>
        <translation>导出图表</translation>
    </message>
    <message>
        <source>Export Figures</source>
        <translation>导出数据</translation>
    </message>
    <message>
        <source>The figures&apos; name must end in .csv or .json.</source>
        <translation>数据文件名必须以 .csv 或 .json 结尾。</translation>
    </message>
    <message>
        <source>The figures are still being measured. Try again in a moment.</source>
        <translation>数据仍在测量中，请稍后再试。</translation>
    </message>
    <message>
        <source>Exported %1.</source>
        <translation>已导出 %1。</translation>
    </message>
    <message>
        <source>A chart&apos;s name must end in .png, .pdf or .csv.</source>
        <translation>图表的文件名必须以 .png、.pdf 或 .csv 结尾。</translation>
    </message>
</context>
<context>
    <name>satin::gui::FiguresTable</name>
    <message>
        <source>unchanged</source>
        <translation>无变化</translation>
    </message>
    <message>
        <source>%1 dB</source>
        <translation>%1 dB</translation>
    </message>
    <message>
        <source>%1 before</source>
        <translation>处理前的%1</translation>
    </message>
    <message>
        <source>%1 after</source>
        <translation>处理后的%1</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>处理前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>处理后</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均值</translation>
    </message>
    <message>
        <source>The average luminance.</source>
        <translation>平均亮度。</translation>
    </message>
    <message>
        <source>Std. deviation</source>
        <translation>标准差</translation>
    </message>
    <message>
        <source>How widely luminance spreads: the overall contrast.</source>
        <translation>亮度的分散程度，即整体对比度。</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>Half of the pixels are this dark or darker.</source>
        <translation>一半的像素不比它更亮。</translation>
    </message>
    <message>
        <source>Min–max</source>
        <translation>最小–最大</translation>
    </message>
    <message>
        <source>The darkest and the lightest pixel.</source>
        <translation>最暗和最亮的像素。</translation>
    </message>
    <message>
        <source>Noise</source>
        <translation>噪点</translation>
    </message>
    <message>
        <source>PSNR</source>
        <translation>PSNR</translation>
    </message>
    <message>
        <source>How close the result is to the original. Higher means less change.</source>
        <translation>结果与原图的接近程度。越高表示改动越小。</translation>
    </message>
    <message>
        <source>Pure black</source>
        <translation>纯黑</translation>
    </message>
    <message>
        <source>The share of pixels that are clipped to black.</source>
        <translation>溢出为黑色的像素比例。</translation>
    </message>
    <message>
        <source>Pure white</source>
        <translation>纯白</translation>
    </message>
    <message>
        <source>The share of pixels that are clipped to white.</source>
        <translation>溢出为白色的像素比例。</translation>
    </message>
    <message>
        <source>1%–99%</source>
        <translation>1%–99%</translation>
    </message>
    <message>
        <source>The 1st and the 99th percentile.</source>
        <translation>第 1 和第 99 百分位数。</translation>
    </message>
    <message>
        <source>5%–95%</source>
        <translation>5%–95%</translation>
    </message>
    <message>
        <source>The 5th and the 95th percentile.</source>
        <translation>第 5 和第 95 百分位数。</translation>
    </message>
    <message>
        <source>Entropy</source>
        <translation>熵</translation>
    </message>
    <message>
        <source>The information in the histogram, in bits a pixel.</source>
        <translation>直方图的信息量，单位为比特每像素。</translation>
    </message>
    <message>
        <source>The average of one channel.</source>
        <translation>单个通道的平均值。</translation>
    </message>
    <message>
        <source>Mean red</source>
        <translation>红色均值</translation>
    </message>
    <message>
        <source>Mean green</source>
        <translation>绿色均值</translation>
    </message>
    <message>
        <source>Mean blue</source>
        <translation>蓝色均值</translation>
    </message>
    <message>
        <source>Linear mean</source>
        <translation>线性均值</translation>
    </message>
    <message>
        <source>The standard deviation of the noise, from fine grain to blotches, estimated in the flattest areas.</source>
        <translation>噪点（从细颗粒到色斑）的标准差，在最平坦的区域估计得出。</translation>
    </message>
    <message>
        <source>Mean, cd/m²</source>
        <translation>平均值，cd/m²</translation>
    </message>
    <message>
        <source>Log-avg., cd/m²</source>
        <translation>对数平均，cd/m²</translation>
    </message>
    <message>
        <source>Log-average</source>
        <translation>对数平均</translation>
    </message>
    <message>
        <source>Red blown</source>
        <translation>红色溢出</translation>
    </message>
    <message>
        <source>Green blown</source>
        <translation>绿色溢出</translation>
    </message>
    <message>
        <source>Blue blown</source>
        <translation>蓝色溢出</translation>
    </message>
    <message>
        <source>Red at zero</source>
        <translation>红色为零</translation>
    </message>
    <message>
        <source>Green at zero</source>
        <translation>绿色为零</translation>
    </message>
    <message>
        <source>Blue at zero</source>
        <translation>蓝色为零</translation>
    </message>
    <message>
        <source>The share of pixels in which this channel is at its highest level.</source>
        <translation>此通道处于最高色阶的像素比例。</translation>
    </message>
    <message>
        <source>The share of pixels in which this channel is at its lowest level.</source>
        <translation>此通道处于最低色阶的像素比例。</translation>
    </message>
    <message>
        <source>The average light, by the picture&apos;s own curve and primaries. White is 1, and PQ pictures read in cd/m².</source>
        <translation>按图片自身的曲线和原色计算的平均光量。白色为 1，PQ 图片以 cd/m² 显示。</translation>
    </message>
    <message>
        <source>The geometric mean of the light: the picture&apos;s key. A grey card is 0.18.</source>
        <translation>光量的几何平均值，即图片的影调。灰卡为 0.18。</translation>
    </message>
    <message>
        <source>Brightest, cd/m²</source>
        <translation>最亮，cd/m²</translation>
    </message>
    <message>
        <source>The light of the brightest pixel.</source>
        <translation>最亮像素的光量。</translation>
    </message>
    <message>
        <source>Range in stops</source>
        <translation>范围（挡）</translation>
    </message>
    <message>
        <source>From the 1st to the 99th percentile of the light.</source>
        <translation>从光量的第 1 百分位到第 99 百分位。</translation>
    </message>
    <message>
        <source>All figures</source>
        <translation>全部数据</translation>
    </message>
</context>
<context>
    <name>satin::gui::Filmstrip</name>
    <message>
        <source>Filmstrip</source>
        <translation>胶片条</translation>
    </message>
</context>
<context>
    <name>satin::gui::Flow</name>
    <message>
        <source>Pictures</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>所有文件</translation>
    </message>
</context>
<context>
    <name>satin::gui::FoldButton</name>
    <message>
        <source>Fold %1</source>
        <translation>折叠%1</translation>
    </message>
</context>
<context>
    <name>satin::gui::Handover</name>
    <message>
        <source>Copying the result…</source>
        <translation>正在复制结果…</translation>
    </message>
    <message>
        <source>Copied the result.</source>
        <translation>已复制结果。</translation>
    </message>
    <message>
        <source>Copied the command line.</source>
        <translation>已复制命令行。</translation>
    </message>
    <message>
        <source>Copied the command line. This picture is in no file, so it says input.png.</source>
        <translation>已复制命令行。此图片没有对应的文件，因此命令中写的是 input.png。</translation>
    </message>
    <message>
        <source>There is no room for a temporary file. Use Export instead.</source>
        <translation>无法创建临时文件。请改用“导出”。</translation>
    </message>
    <message>
        <source>Preparing the result. Keep holding…</source>
        <translation>正在准备结果，请继续按住…</translation>
    </message>
</context>
<context>
    <name>satin::gui::HealBar</name>
    <message>
        <source>Radius</source>
        <translation>半径</translation>
    </message>
    <message>
        <source>Of a new spot, in pixels of the picture.
Keys: [ and ]</source>
        <translation>新修复点的半径，以图片像素计。
快捷键：[ 和 ]</translation>
    </message>
    <message>
        <source>Click or drag over a blemish. Click a healed one to bring it back.</source>
        <translation>点击或拖过瑕疵。点击已修复的点可将其恢复。</translation>
    </message>
</context>
<context>
    <name>satin::gui::Help</name>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Pointer</source>
        <translation>鼠标</translation>
    </message>
    <message>
        <source>Zoom</source>
        <translation>缩放</translation>
    </message>
    <message>
        <source>Wheel, pinch</source>
        <translation>滚轮、双指捏合</translation>
    </message>
    <message>
        <source>Move with any tool</source>
        <translation>使用任意工具时移动</translation>
    </message>
    <message>
        <source>Space + drag</source>
        <translation>空格 + 拖动</translation>
    </message>
    <message>
        <source>Erase with the brush</source>
        <translation>用画笔擦除</translation>
    </message>
    <message>
        <source>Ctrl + drag</source>
        <translation>Ctrl + 拖动</translation>
    </message>
    <message>
        <source>Fit or 100%</source>
        <translation>适合窗口或 100%</translation>
    </message>
    <message>
        <source>Double-click</source>
        <translation>双击</translation>
    </message>
    <message>
        <source>Reset a slider</source>
        <translation>重置滑块</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>快捷键</translation>
    </message>
    <message>
        <source>Device Report</source>
        <translation>设备报告</translation>
    </message>
    <message>
        <source>Testing every driver and device…</source>
        <translation>正在测试所有驱动和设备…</translation>
    </message>
    <message>
        <source>Test Again</source>
        <translation>重新测试</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Photoshop-style Surface Blur and luminance statistics, on OpenCL.</source>
        <translation>基于 OpenCL 的 Photoshop 式表面模糊和亮度统计。</translation>
    </message>
    <message>
        <source>Free software under the GNU General Public License, version 3 or later. It comes with no warranty.</source>
        <translation>自由软件，遵循 GNU 通用公共许可证第 3 版或更新版本，不提供任何担保。</translation>
    </message>
    <message>
        <source>The Chinese translation was made by a language model.</source>
        <translation>中文翻译由语言模型完成。</translation>
    </message>
    <message>
        <source>About Satin</source>
        <translation>关于 Satin</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>目录</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>后退</translation>
    </message>
    <message>
        <source>Filmstrip</source>
        <translation>胶片条</translation>
    </message>
    <message>
        <source>Previous or next picture</source>
        <translation>上一张或下一张图片</translation>
    </message>
    <message>
        <source>Select more or fewer</source>
        <translation>扩大或缩小选择</translation>
    </message>
    <message>
        <source>Shift + ← →</source>
        <translation>Shift + ← →</translation>
    </message>
</context>
<context>
    <name>satin::gui::JobPanel</name>
    <message>
        <source>Portrait</source>
        <translation>人像</translation>
    </message>
    <message>
        <source>Smoothing</source>
        <translation>平滑</translation>
    </message>
    <message>
        <source>How far blotches and uneven tone are evened out. The pores stay.</source>
        <translation>斑块和不均匀肤色被抹平的程度。毛孔会保留。</translation>
    </message>
    <message>
        <source>Redness</source>
        <translation>泛红</translation>
    </message>
    <message>
        <source>How far red patches take on the colour of the skin around them.</source>
        <translation>泛红处向周围肤色靠拢的程度。</translation>
    </message>
    <message>
        <source>Remove banding</source>
        <translation>去除色带</translation>
    </message>
    <message>
        <source>Strength</source>
        <translation>强度</translation>
    </message>
    <message>
        <source>Raise it until the steps go. Too much flattens faint texture.</source>
        <translation>调高直到色阶消失。过高会抹平细微纹理。</translation>
    </message>
    <message>
        <source>Face</source>
        <translation>人脸</translation>
    </message>
    <message>
        <source>Whom the sliders are for. You can also click a face in the picture.</source>
        <translation>滑块作用于谁。也可以直接点击图片中的人脸。</translation>
    </message>
    <message>
        <source>Everyone</source>
        <translation>所有人</translation>
    </message>
    <message>
        <source>Face %1</source>
        <translation>人脸 %1</translation>
    </message>
</context>
<context>
    <name>satin::gui::LayerCommands</name>
    <message>
        <source>%1 is hidden. Click its eye in the list of layers to show it, and then paint.</source>
        <translation>“%1”已隐藏。请先在图层列表中点击它的眼睛图标使其显示，再涂抹。</translation>
    </message>
    <message>
        <source>Drag a rectangle over an area with no texture, such as sky or a wall.</source>
        <translation>请在没有纹理的区域（如天空或墙面）拖出一个矩形。</translation>
    </message>
    <message>
        <source>Auto found almost no noise, so it changes little. To smooth more, raise %1 by hand.</source>
        <translation>自动测量几乎没有发现噪点，因此改变很小。如需更平滑，请手动调高%1。</translation>
    </message>
    <message>
        <source>That place is blown out or black. Click a darker white, or a grey.</source>
        <translation>该处过曝或全黑。请点击较暗的白色或灰色。</translation>
    </message>
</context>
<context>
    <name>satin::gui::LayerControls</name>
    <message>
        <source>Keys: %1 and %2</source>
        <translation>快捷键：%1 和 %2</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Darkest</source>
        <translation>最暗</translation>
    </message>
    <message>
        <source>Lightest</source>
        <translation>最亮</translation>
    </message>
    <message>
        <source>Fade</source>
        <translation>过渡</translation>
    </message>
    <message>
        <source>Over how many levels the effect fades beyond the darkest and the lightest tone.</source>
        <translation>效果在最暗和最亮色调之外，经过多少色阶逐渐消失。</translation>
    </message>
    <message>
        <source>More</source>
        <translation>更多</translation>
    </message>
    <message>
        <source>More (in use)</source>
        <translation>更多（使用中）</translation>
    </message>
    <message>
        <source>%1 is automatic</source>
        <translation>%1已设为自动</translation>
    </message>
    <message>
        <source>Auto %1</source>
        <translation>自动%1</translation>
    </message>
    <message>
        <source>Measured in a flat area</source>
        <translation>已在平坦区域测量</translation>
    </message>
    <message>
        <source>Measure in a flat area</source>
        <translation>在平坦区域测量</translation>
    </message>
    <message>
        <source>Click to measure the noise in the whole picture again</source>
        <translation>点击以重新在整张图片中测量噪点</translation>
    </message>
    <message>
        <source>Show Satin an area with nothing but noise, if it removes too much or too little</source>
        <translation>如果去除得过多或过少，请为 Satin 指出一块只有噪点的区域</translation>
    </message>
    <message>
        <source>Tones darker than this are spared.</source>
        <translation>比此更暗的色调不受影响。</translation>
    </message>
    <message>
        <source>Tones lighter than this are spared.</source>
        <translation>比此更亮的色调不受影响。</translation>
    </message>
</context>
<context>
    <name>satin::gui::LayerList</name>
    <message>
        <source>Layers</source>
        <translation>图层</translation>
    </message>
    <message>
        <source>Has a mask</source>
        <translation>带蒙版</translation>
    </message>
    <message>
        <source>Layer name</source>
        <translation>图层名称</translation>
    </message>
</context>
<context>
    <name>satin::gui::LayerPanel</name>
    <message>
        <source>Hidden</source>
        <translation>已隐藏</translation>
    </message>
    <message>
        <source>Presets</source>
        <translation>预设</translation>
    </message>
    <message>
        <source>Preset</source>
        <translation>预设</translation>
    </message>
    <message>
        <source>Settings for a common job, and your own</source>
        <translation>常见任务的设置，以及你自己的设置</translation>
    </message>
    <message>
        <source>Add a layer</source>
        <translation>添加图层</translation>
    </message>
    <message>
        <source>Applied from the top down</source>
        <translation>自上而下依次应用</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>图层</translation>
    </message>
    <message>
        <source>This layer has a mask.</source>
        <translation>此图层有蒙版。</translation>
    </message>
    <message>
        <source>Hide</source>
        <translation>隐藏</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>Show the layers</source>
        <translation>显示图层</translation>
    </message>
    <message>
        <source>%1: off</source>
        <translation>%1：关闭</translation>
    </message>
</context>
<context>
    <name>satin::gui::Layers</name>
    <message>
        <source>Add Layer</source>
        <translation>添加图层</translation>
    </message>
    <message>
        <source>Duplicate Layer</source>
        <translation>复制图层</translation>
    </message>
    <message>
        <source>Remove Layer</source>
        <translation>删除图层</translation>
    </message>
    <message>
        <source>Move Layer</source>
        <translation>移动图层</translation>
    </message>
    <message>
        <source>Rename Layer</source>
        <translation>重命名图层</translation>
    </message>
    <message>
        <source>Show Layer</source>
        <translation>显示图层</translation>
    </message>
    <message>
        <source>Hide Layer</source>
        <translation>隐藏图层</translation>
    </message>
    <message>
        <source>Measure Noise</source>
        <translation>测量噪点</translation>
    </message>
    <message>
        <source>Precision</source>
        <translation>精度</translation>
    </message>
    <message>
        <source>Skin</source>
        <translation>皮肤</translation>
    </message>
    <message>
        <source>Redness</source>
        <translation>泛红</translation>
    </message>
    <message>
        <source>Portrait</source>
        <translation>人像</translation>
    </message>
    <message>
        <source>Select Skin</source>
        <translation>选择皮肤</translation>
    </message>
    <message>
        <source>White Balance</source>
        <translation>白平衡</translation>
    </message>
    <message>
        <source>Select Background</source>
        <translation>选择背景</translation>
    </message>
</context>
<context>
    <name>satin::gui::MainWindow</name>
    <message>
        <source>Looking for devices…</source>
        <translation>正在查找设备…</translation>
    </message>
    <message>
        <source>Runs on the processor, in the built-in engine.</source>
        <translation>由内置引擎在处理器上运行。</translation>
    </message>
    <message>
        <source>Runs on %1.</source>
        <translation>运行于 %1。</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>An export is still running.</source>
        <translation>仍有导出正在进行。</translation>
    </message>
    <message>
        <source>Cancel It and Quit</source>
        <translation>取消导出并退出</translation>
    </message>
    <message>
        <source>Keep Exporting</source>
        <translation>继续导出</translation>
    </message>
    <message>
        <source>Some edits could not be saved.</source>
        <translation>有些编辑无法保存。</translation>
    </message>
    <message>
        <source>Quit Without Them</source>
        <translation>放弃并退出</translation>
    </message>
    <message>
        <source>Keep Working</source>
        <translation>继续工作</translation>
    </message>
</context>
<context>
    <name>satin::gui::Manual</name>
    <message>
        <source>Manual</source>
        <translation>手册</translation>
    </message>
    <message>
        <source>The window</source>
        <translation>窗口</translation>
    </message>
    <message>
        <source>A whole shoot</source>
        <translation>整组照片</translation>
    </message>
    <message>
        <source>Denoising</source>
        <translation>降噪</translation>
    </message>
    <message>
        <source>Retouching</source>
        <translation>修图</translation>
    </message>
    <message>
        <source>Files and formats</source>
        <translation>文件与格式</translation>
    </message>
    <message>
        <source>Devices</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>The command line</source>
        <translation>命令行</translation>
    </message>
    <message>
        <source>The filter</source>
        <translation>滤镜</translation>
    </message>
    <message>
        <source>Portraits</source>
        <translation>人像</translation>
    </message>
    <message>
        <source>Measured data</source>
        <translation>测量数据</translation>
    </message>
    <message>
        <source>Measuring</source>
        <translation>测量</translation>
    </message>
    <message>
        <source>Raw files</source>
        <translation>RAW 文件</translation>
    </message>
</context>
<context>
    <name>satin::gui::MarkList</name>
    <message>
        <source>Regions and points</source>
        <translation>区域和取样点</translation>
    </message>
    <message>
        <source>The mean luminance. Click for all its figures, or double-click to rename it.</source>
        <translation>平均亮度。单击查看全部数值，双击重命名。</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重命名</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
</context>
<context>
    <name>satin::gui::Marks</name>
    <message>
        <source>Point %1</source>
        <translation>取样点 %1</translation>
    </message>
    <message>
        <source>Region %1</source>
        <translation>区域 %1</translation>
    </message>
    <message>
        <source>Add Mark</source>
        <translation>添加标记</translation>
    </message>
    <message>
        <source>Rename Mark</source>
        <translation>重命名标记</translation>
    </message>
    <message>
        <source>Remove Mark</source>
        <translation>移除标记</translation>
    </message>
</context>
<context>
    <name>satin::gui::MaskBar</name>
    <message>
        <source>Click a colour. Shift adds, and Ctrl subtracts.</source>
        <translation>单击一种颜色。Shift 添加，Ctrl 减去。</translation>
    </message>
    <message>
        <source>Softens the edges of this layer&apos;s mask.</source>
        <translation>柔化此图层蒙版的边缘。</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>范围</translation>
    </message>
    <message>
        <source>How far a colour may be from the one clicked.</source>
        <translation>颜色与所单击颜色可以相差多少。</translation>
    </message>
    <message>
        <source>Softness</source>
        <translation>柔和度</translation>
    </message>
    <message>
        <source>How much of the circle fades, in per cent.</source>
        <translation>圆中渐隐部分所占的百分比。</translation>
    </message>
    <message>
        <source>Feather</source>
        <translation>羽化</translation>
    </message>
    <message>
        <source>How far the mask&apos;s edges are blurred, in pixels.</source>
        <translation>蒙版边缘的模糊程度，以像素计。</translation>
    </message>
    <message>
        <source>Invert</source>
        <translation>反相</translation>
    </message>
    <message>
        <source>Drag from full effect to none, or drag an end. Shift adds, and Ctrl subtracts.</source>
        <translation>从效果最强处拖到无效果处，或拖动端点。Shift 添加，Ctrl 减去。</translation>
    </message>
    <message>
        <source>Drag out from the centre, or drag an end. Shift adds, and Ctrl subtracts.</source>
        <translation>从中心向外拖动，或拖动端点。Shift 添加，Ctrl 减去。</translation>
    </message>
</context>
<context>
    <name>satin::gui::MaskFiles</name>
    <message>
        <source>Load Mask</source>
        <translation>载入蒙版</translation>
    </message>
    <message>
        <source>Loading the mask…</source>
        <translation>正在载入蒙版…</translation>
    </message>
    <message>
        <source>Save Mask</source>
        <translation>保存蒙版</translation>
    </message>
    <message>
        <source>Saving the mask…</source>
        <translation>正在保存蒙版…</translation>
    </message>
    <message>
        <source>Saved the mask as %1.</source>
        <translation>已将蒙版保存为 %1。</translation>
    </message>
    <message>
        <source>Unsaved Mask</source>
        <translation>蒙版未保存</translation>
    </message>
    <message>
        <source>The mask painted on %1 has not been saved.</source>
        <translation>在 %1 上绘制的蒙版尚未保存。</translation>
    </message>
    <message>
        <source>Save Mask…</source>
        <translation>保存蒙版…</translation>
    </message>
    <message>
        <source>Discard Mask</source>
        <translation>放弃蒙版</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Save the Mask of %1</source>
        <translation>保存“%1”的蒙版</translation>
    </message>
    <message>
        <source>Unsaved Masks</source>
        <translation>蒙版未保存</translation>
    </message>
    <message>
        <source>The masks painted on %1 have not been saved.</source>
        <translation>在 %1 上绘制的多个蒙版尚未保存。</translation>
    </message>
    <message>
        <source>Save Masks…</source>
        <translation>保存蒙版…</translation>
    </message>
    <message>
        <source>Discard Masks</source>
        <translation>放弃蒙版</translation>
    </message>
</context>
<context>
    <name>satin::gui::MaskMaker</name>
    <message>
        <source>Colour Range</source>
        <translation>色彩范围</translation>
    </message>
    <message>
        <source>Feather</source>
        <translation>羽化</translation>
    </message>
    <message>
        <source>Gradient</source>
        <translation>渐变</translation>
    </message>
    <message>
        <source>Making the mask…</source>
        <translation>正在生成蒙版…</translation>
    </message>
</context>
<context>
    <name>satin::gui::MeasurePanel</name>
    <message>
        <source>Luminance weights</source>
        <translation>亮度权重</translation>
    </message>
    <message>
        <source>Custom</source>
        <translation>自定义</translation>
    </message>
    <message>
        <source>How much red, green and blue count in luminance</source>
        <translation>红、绿、蓝在亮度中所占的比重</translation>
    </message>
    <message>
        <source>Weights of red, green and blue</source>
        <translation>红、绿、蓝的权重</translation>
    </message>
    <message>
        <source>red, green, blue</source>
        <translation>红, 绿, 蓝</translation>
    </message>
    <message>
        <source>Export the chart or the figures</source>
        <translation>导出图表或数据</translation>
    </message>
    <message>
        <source>Press L, and drag across an edge</source>
        <translation>按 L 键，然后拖过一条边缘</translation>
    </message>
    <message>
        <source>Rectangle: %1 pixels</source>
        <translation>矩形：%1 像素</translation>
    </message>
    <message>
        <source>Whole picture: %1 pixels</source>
        <translation>整张图片：%1 像素</translation>
    </message>
    <message>
        <source>A picture keeps %1 regions and points at most. Remove one first.</source>
        <translation>一张图片最多保留 %1 个区域和取样点。请先移除一个。</translation>
    </message>
    <message>
        <source>More charts</source>
        <translation>更多图表</translation>
    </message>
    <message>
        <source>Keep</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>Choose what to measure</source>
        <translation>选择测量内容</translation>
    </message>
    <message>
        <source>The mask is empty here</source>
        <translation>此处的蒙版是空的</translation>
    </message>
    <message>
        <source>Inside the mask: %1 pixels</source>
        <translation>蒙版内：%1 像素</translation>
    </message>
    <message>
        <source>The layer has no mask: %1 pixels</source>
        <translation>图层没有蒙版：%1 像素</translation>
    </message>
    <message>
        <source>%1, at %2, %3</source>
        <translation>%1，位于 %2, %3</translation>
    </message>
    <message>
        <source>%1: %2 pixels</source>
        <translation>%1：%2 像素</translation>
    </message>
    <message>
        <source>Too few pixels to chart the noise</source>
        <translation>像素太少，无法绘制噪点图</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>测量</translation>
    </message>
</context>
<context>
    <name>satin::gui::MessageBanner</name>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭提示</translation>
    </message>
</context>
<context>
    <name>satin::gui::MonitorChoice</name>
    <message>
        <source>Monitor Profile</source>
        <translation>显示器配置文件</translation>
    </message>
    <message>
        <source>Colour profiles</source>
        <translation>色彩配置文件</translation>
    </message>
    <message>
        <source>%1 cannot be read, or is no colour profile of a monitor.</source>
        <translation>%1 无法读取，或不是显示器的色彩配置文件。</translation>
    </message>
</context>
<context>
    <name>satin::gui::NamedSettings</name>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Save As…</source>
        <translation>另存为…</translation>
    </message>
    <message>
        <source>As chosen below</source>
        <translation>按下方所选</translation>
    </message>
    <message>
        <source>Web</source>
        <translation>网页</translation>
    </message>
    <message>
        <source>Print</source>
        <translation>打印</translation>
    </message>
    <message>
        <source>Save the Export Settings</source>
        <translation>保存导出设置</translation>
    </message>
    <message>
        <source>A name for these settings:</source>
        <translation>这些设置的名称：</translation>
    </message>
    <message>
        <source>You have settings called %1 already.</source>
        <translation>您已有名为 %1 的设置。</translation>
    </message>
    <message>
        <source>Replace Them</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Keep Them</source>
        <translation>保留</translation>
    </message>
</context>
<context>
    <name>satin::gui::Opener</name>
    <message>
        <source>Open Pictures</source>
        <translation>打开图片</translation>
    </message>
    <message>
        <source>Open Folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Opening %1…</source>
        <translation>正在打开 %1…</translation>
    </message>
    <message>
        <source>Pasted picture</source>
        <translation>粘贴的图片</translation>
    </message>
    <message>
        <source>That is only a web address, and Satin never uses the network. Save the picture first, or choose Copy Image in your browser and paste it here.</source>
        <translation>这只是一个网址，而 Satin 从不联网。请先保存图像，或在浏览器中选择“复制图像”后粘贴到这里。</translation>
    </message>
    <message>
        <source>That holds no picture. Satin takes files, folders and copied pixels.</source>
        <translation>其中没有图片。Satin 接受图片文件、文件夹和复制的图片。</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>There are no pictures in %1.</source>
        <translation>%1 中没有图片。</translation>
    </message>
    <message>
        <source>%1 has changed, and was read again.</source>
        <translation>%1 已改变，已重新读取。</translation>
    </message>
</context>
<context>
    <name>satin::gui::OutputDialog</name>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>Quality</source>
        <translation>质量</translation>
    </message>
    <message>
        <source>Higher keeps more detail, in a larger file.</source>
        <translation>越高保留的细节越多，文件也越大。</translation>
    </message>
    <message>
        <source>Depth</source>
        <translation>位深</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>Export to Folder</source>
        <translation>导出到文件夹</translation>
    </message>
    <message>
        <source>Folder</source>
        <translation>文件夹</translation>
    </message>
    <message>
        <source>As each original</source>
        <translation>与各原图相同</translation>
    </message>
    <message>
        <source>As the original</source>
        <translation>与原图相同</translation>
    </message>
    <message>
        <source>8 bits</source>
        <translation>8 位</translation>
    </message>
    <message>
        <source>16 bits</source>
        <translation>16 位</translation>
    </message>
    <message>
        <source>Convert to sRGB</source>
        <translation>转换为 sRGB</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>尺寸</translation>
    </message>
    <message>
        <source>Metadata</source>
        <translation>元数据</translation>
    </message>
    <message>
        <source>Keep file dates</source>
        <translation>保留文件日期</translation>
    </message>
    <message>
        <source>The colours that every browser and phone shows correctly</source>
        <translation>所有浏览器和手机都能正确显示的颜色</translation>
    </message>
    <message>
        <source>Longer side at most</source>
        <translation>长边不超过</translation>
    </message>
    <message>
        <source> pixels</source>
        <translation> 像素</translation>
    </message>
    <message>
        <source>Keep all but the place</source>
        <translation>保留除位置以外的全部</translation>
    </message>
    <message>
        <source>Leave it out</source>
        <translation>不保留</translation>
    </message>
    <message>
        <source>Camera data, place, copyright and keywords. The colour profile is always kept.</source>
        <translation>相机数据、位置、版权和关键词。色彩配置文件始终保留。</translation>
    </message>
    <message>
        <source>The result sorts by date where its original does</source>
        <translation>按日期排序时，结果与原图位置相同</translation>
    </message>
    <message>
        <source>Compress as the original</source>
        <translation>按原图方式压缩</translation>
    </message>
    <message>
        <source>&lt;p&gt;With a JPEG&apos;s own tables, without loss, or with one bit a pixel. The file then has about the original&apos;s size.&lt;/p&gt;</source>
        <translation>&lt;p&gt;沿用 JPEG 自己的量化表、无损压缩或每像素 1 位。文件大小将与原图相近。&lt;/p&gt;</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Keep all, but no place in a smaller copy</source>
        <translation>全部保留，缩小的副本不含地点</translation>
    </message>
    <message>
        <source>Keep all, at any size</source>
        <translation>全部保留，不论尺寸</translation>
    </message>
    <message>
        <source>A DNG holds the Denoise alone. Exposure, white balance and all else are left to your raw developer.</source>
        <translation>DNG 只保存降噪结果。曝光、白平衡和其他调整都留给您的 RAW 处理软件。</translation>
    </message>
</context>
<context>
    <name>satin::gui::PhotoLoader</name>
    <message>
        <source>This picture&apos;s saved edit cannot be used. Satin shows the picture without it, and leaves the file as it is.</source>
        <translation>无法使用此图片已保存的编辑。Satin 显示未应用该编辑的图片，且不会改动该文件。</translation>
    </message>
</context>
<context>
    <name>satin::gui::Plot</name>
    <message>
        <source>Chart</source>
        <translation>图表</translation>
    </message>
</context>
<context>
    <name>satin::gui::ProgressBanner</name>
    <message>
        <source>Progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Cancel (Esc)</source>
        <translation>取消 (Esc)</translation>
    </message>
</context>
<context>
    <name>satin::gui::RangeFields</name>
    <message>
        <source>The value that counts as black</source>
        <translation>视为黑色的数值</translation>
    </message>
    <message>
        <source>The value that counts as white</source>
        <translation>视为白色的数值</translation>
    </message>
    <message>
        <source>Auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>The three planes are colours</source>
        <translation>三个平面是颜色</translation>
    </message>
    <message>
        <source>Find the range from the file</source>
        <translation>根据文件确定范围</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>范围</translation>
    </message>
    <message>
        <source>&lt;p&gt;A threshold of 255 is the whole range. Values outside it are not filtered.&lt;/p&gt;</source>
        <translation>&lt;p&gt;阈值 255 即整个范围。范围之外的数值不参与滤波。&lt;/p&gt;</translation>
    </message>
    <message>
        <source>Planes</source>
        <translation>平面</translation>
    </message>
</context>
<context>
    <name>satin::gui::Recipes</name>
    <message>
        <source>Open Recipe</source>
        <translation>打开配方</translation>
    </message>
    <message>
        <source>Recipes (*.json)</source>
        <translation>配方 (*.json)</translation>
    </message>
    <message>
        <source>Save Recipe</source>
        <translation>保存配方</translation>
    </message>
    <message>
        <source>Saved the recipe as %1.</source>
        <translation>已将配方保存为 %1。</translation>
    </message>
    <message>
        <source>Saved the recipe as %1. It needs its mask, %2.</source>
        <translation>已将配方保存为 %1。它需要蒙版 %2。</translation>
    </message>
    <message>
        <source>Delete Preset</source>
        <translation>删除预设</translation>
    </message>
    <message>
        <source>Save as Preset…</source>
        <translation>保存为预设…</translation>
    </message>
    <message>
        <source>Some presets could not be read.</source>
        <translation>有些预设无法读取。</translation>
    </message>
    <message>
        <source>Preset</source>
        <translation>预设</translation>
    </message>
    <message>
        <source>Save as Preset</source>
        <translation>保存为预设</translation>
    </message>
    <message>
        <source>A name for these settings:</source>
        <translation>为这些设置命名：</translation>
    </message>
    <message>
        <source>You have a preset called %1 already.</source>
        <translation>已有名为“%1”的预设。</translation>
    </message>
    <message>
        <source>Replace It</source>
        <translation>替换</translation>
    </message>
    <message>
        <source>Keep It</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>Deleting the preset %1 cannot be undone.</source>
        <translation>删除预设“%1”后无法撤销。</translation>
    </message>
    <message>
        <source>Delete It</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Opening the recipe…</source>
        <translation>正在打开配方…</translation>
    </message>
    <message>
        <source>Recipes (*.json *.satin)</source>
        <translation>配方 (*.json *.satin)</translation>
    </message>
    <message>
        <source>Saving the recipe…</source>
        <translation>正在保存配方…</translation>
    </message>
    <message>
        <source>Cancelled: %1 was not written.</source>
        <translation>已取消：未写入 %1。</translation>
    </message>
    <message>
        <source>Save the Recipe That the Command Line Needs</source>
        <translation>保存命令行所需的配方</translation>
    </message>
    <message>
        <source>Nothing was copied: a command line for these layers needs them saved as a recipe.</source>
        <translation>未复制任何内容：这些图层需要先保存为配方，才能用于命令行。</translation>
    </message>
    <message>
        <source>Saved the recipe as %1. It needs its masks, %2.</source>
        <translation>已将配方保存为 %1。它需要蒙版 %2。</translation>
    </message>
    <message>
        <source>Narrow bands</source>
        <translation>窄色带</translation>
    </message>
    <message>
        <source>Wide bands</source>
        <translation>宽色带</translation>
    </message>
</context>
<context>
    <name>satin::gui::SelectionEdits</name>
    <message>
        <source>A layer that had a mask now has an empty one: paint where it is to apply.</source>
        <translation>原先带蒙版的图层现在的蒙版为空：请涂抹要应用的区域。</translation>
    </message>
    <message>
        <source>Failed: %1.</source>
        <translation>失败：%1。</translation>
    </message>
    <message>
        <source>Copied the edit of %1.</source>
        <translation>已复制 %1 的编辑。</translation>
    </message>
    <message>
        <source>Paste Edit</source>
        <translation>粘贴编辑</translation>
    </message>
    <message>
        <source>Pasted the edit. Pictures: %1.</source>
        <translation>已粘贴编辑。图片：%1 张。</translation>
    </message>
    <message>
        <source>Reset Edit</source>
        <translation>重置编辑</translation>
    </message>
    <message>
        <source>Reset the edit. Pictures: %1.</source>
        <translation>已重置编辑。图片：%1 张。</translation>
    </message>
    <message>
        <source>A layer with a mask has gone, because the copied edit has none of that name. Undo brings it back.</source>
        <translation>一个带蒙版的图层已消失，因为复制的编辑中没有同名图层。撤销可将其找回。</translation>
    </message>
    <message>
        <source>Denoise is on. Pictures: %1.</source>
        <translation>降噪已开启。图片：%1 张。</translation>
    </message>
    <message>
        <source>Portrait</source>
        <translation>人像</translation>
    </message>
    <message>
        <source>Portrait is on. Pictures: %1.</source>
        <translation>人像已开启。图片：%1 张。</translation>
    </message>
    <message>
        <source>Restore Replaced Edit</source>
        <translation>恢复被替换的编辑</translation>
    </message>
    <message>
        <source>No edit of this picture has been replaced.</source>
        <translation>这张图片没有被替换过的编辑。</translation>
    </message>
    <message>
        <source>Saving the edits…</source>
        <translation>正在保存编辑…</translation>
    </message>
</context>
<context>
    <name>satin::gui::ShootWatcher</name>
    <message>
        <source>%1 has been moved or deleted. You can still export it.</source>
        <translation>%1 已被移动或删除。您仍可导出它。</translation>
    </message>
</context>
<context>
    <name>satin::gui::SkinFinder</name>
    <message>
        <source>Finding skin…</source>
        <translation>正在查找皮肤…</translation>
    </message>
    <message>
        <source>No face was found, so the skin layers change nothing here.</source>
        <translation>未找到人脸，因此皮肤图层在此图片上不起作用。</translation>
    </message>
    <message>
        <source>No face was found. Click on the skin to select it by its colour.</source>
        <translation>未找到人脸。请单击皮肤，按其颜色进行选择。</translation>
    </message>
    <message>
        <source>Finding the background…</source>
        <translation>正在查找背景…</translation>
    </message>
</context>
<context>
    <name>satin::gui::SliderRow</name>
    <message>
        <source>auto</source>
        <translation>自动</translation>
    </message>
</context>
<context>
    <name>satin::gui::SourceKeeper</name>
    <message>
        <source>Opening %1…</source>
        <translation>正在打开 %1…</translation>
    </message>
    <message>
        <source>Page %1 has another size, so the edit&apos;s masks do not fit it.</source>
        <translation>第 %1 页尺寸不同，编辑中的蒙版不适用于它。</translation>
    </message>
</context>
<context>
    <name>satin::gui::SourcePanel</name>
    <message>
        <source>Page</source>
        <translation>页</translation>
    </message>
    <message>
        <source>The page of the stack to look at. An export to TIFF or FITS filters them all.</source>
        <translation>要查看的堆栈页。导出为 TIFF 或 FITS 时会对所有页滤波。</translation>
    </message>
</context>
<context>
    <name>satin::gui::SpeedTest</name>
    <message>
        <source>Timing the devices…</source>
        <translation>正在测量设备速度…</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2。 {1:?} {2?}</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Automatic now takes the fastest.</source>
        <translation>“自动”现在会选用最快的设备。</translation>
    </message>
</context>
<context>
    <name>satin::gui::StatusBar</name>
    <message>
        <source>&lt;p&gt;Exact pixels are those that an export writes. A draft is a quick, reduced stand-in.&lt;/p&gt;</source>
        <translation>&lt;p&gt;“精确”表示像素与导出的完全相同。“草稿”是快速生成的低分辨率替代画面。&lt;/p&gt;</translation>
    </message>
    <message>
        <source>, </source>
        <translation>，</translation>
    </message>
    <message>
        <source>Original</source>
        <translation>原图</translation>
    </message>
    <message>
        <source>Not up to date</source>
        <translation>尚未更新</translation>
    </message>
    <message>
        <source>Draft, %1 ms</source>
        <translation>草稿，%1 毫秒</translation>
    </message>
    <message>
        <source>Working…</source>
        <translation>正在处理…</translation>
    </message>
    <message>
        <source>Exact, %1 ms</source>
        <translation>精确，%1 毫秒</translation>
    </message>
    <message>
        <source>Built-in engine, while the device starts</source>
        <translation>设备启动中，暂用内置引擎</translation>
    </message>
</context>
<context>
    <name>satin::gui::ToolBar</name>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
</context>
<context>
    <name>satin::gui::WhiteBalanceRows</name>
    <message>
        <source>White balance</source>
        <translation>白平衡</translation>
    </message>
    <message>
        <source>As shot</source>
        <translation>原照设置</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Custom</source>
        <translation>自定义</translation>
    </message>
</context>
<context>
    <name>satin::gui::Wording</name>
    <message>
        <source>GPU</source>
        <translation>GPU</translation>
    </message>
    <message>
        <source>Accelerator</source>
        <translation>加速器</translation>
    </message>
    <message>
        <source>CPU</source>
        <translation>CPU</translation>
    </message>
    <message>
        <source>%1-bit grey</source>
        <translation>%1 位灰度</translation>
    </message>
    <message>
        <source>%1-bit RGB</source>
        <translation>%1 位 RGB</translation>
    </message>
    <message>
        <source>%1 with alpha</source>
        <translation>%1，带透明度</translation>
    </message>
    <message>
        <source>%1 units</source>
        <translation>%1 个计算单元</translation>
    </message>
    <message>
        <source>, </source>
        <translation>，</translation>
    </message>
    <message>
        <source>Cannot be used: %1</source>
        <translation>无法使用：%1</translation>
    </message>
    <message>
        <source>Platform: %1</source>
        <translation>平台：%1</translation>
    </message>
    <message>
        <source>Vendor: %1</source>
        <translation>厂商：%1</translation>
    </message>
    <message>
        <source>Version: %1</source>
        <translation>版本：%1</translation>
    </message>
    <message>
        <source>Driver: %1</source>
        <translation>驱动：%1</translation>
    </message>
    <message>
        <source>Clock: %1 MHz</source>
        <translation>频率：%1 MHz</translation>
    </message>
    <message>
        <source>Largest buffer: %1</source>
        <translation>最大缓冲区：%1</translation>
    </message>
    <message>
        <source>Local memory: %1</source>
        <translation>局部内存：%1</translation>
    </message>
    <message>
        <source>Id: %1</source>
        <translation>标识：%1</translation>
    </message>
    <message>
        <source>about %1 s left</source>
        <translation>约剩 %1 秒</translation>
    </message>
    <message>
        <source>about %1 min left</source>
        <translation>约剩 %1 分钟</translation>
    </message>
    <message>
        <source>%1: %2.</source>
        <translation>%1：%2。</translation>
    </message>
    <message>
        <source>Built-in engine</source>
        <translation>内置引擎</translation>
    </message>
    <message>
        <source>%1 megapixels a second</source>
        <translation>每秒 %1 百万像素</translation>
    </message>
    <message>
        <source>%1, floating point</source>
        <translation>%1，浮点</translation>
    </message>
    <message>
        <source>ISO %1</source>
        <translation>ISO %1</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>%1 mm</source>
        <translation>%1 mm</translation>
    </message>
    <message>
        <source>Without OpenCL</source>
        <translation>未使用 OpenCL</translation>
    </message>
</context>
</TS>
